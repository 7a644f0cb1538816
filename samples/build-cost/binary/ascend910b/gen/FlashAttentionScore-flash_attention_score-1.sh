#!/bin/bash
# Stands in for the script that compiles FlashAttentionScore_d602cdbf6d46f5b904c2d7e8d1fafca7.
