#!/bin/bash
# Stands in for the script that compiles MoeInitRouting_8e7940f40113a4c45bea47ebfb71c972.
