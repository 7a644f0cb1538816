#!/bin/bash
# Stands in for the script that compiles GroupedMatmul_fface16db0a92a5ed342b37ee7fbbdb1.
