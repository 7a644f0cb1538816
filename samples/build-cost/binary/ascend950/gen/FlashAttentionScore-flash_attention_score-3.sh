#!/bin/bash
# Stands in for the script that compiles FlashAttentionScore_735736758e5dd9aff7b1f528b18bdb4b.
