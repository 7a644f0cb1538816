#!/bin/bash
# Stands in for the script that compiles FlashAttentionScore_80d3f56e3ab149c8e9a8147a83d86151.
