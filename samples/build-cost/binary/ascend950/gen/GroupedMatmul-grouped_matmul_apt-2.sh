#!/bin/bash
# Stands in for the script that compiles GroupedMatmul_6cf784a3b2702033042de93e29b60563.
