#!/bin/bash
# Stands in for the script that compiles MoeGatherV2_74c9c266c39dfc3e585b1dbe297609c1.
