#!/bin/bash
# Stands in for the script that compiles GroupedMatmul_a5dbd7df6ba6d09ee884a50f85d0a3a8.
