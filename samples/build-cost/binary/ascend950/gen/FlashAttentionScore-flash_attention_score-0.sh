#!/bin/bash
# Stands in for the script that compiles FlashAttentionScore_3dcd36d2f4778b258da0d9af6b3f87f1.
