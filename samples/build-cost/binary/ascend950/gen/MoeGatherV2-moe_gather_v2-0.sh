#!/bin/bash
# Stands in for the script that compiles MoeGatherV2_fb1714a37338b0d5a223365a091535ae.
