#!/bin/bash
# Stands in for the script that compiles GroupedMatmul_3074e5fca972ab2f3e0d7b27ae7d5cfd.
