#!/bin/bash
# Stands in for the script that compiles FlashAttentionScore_08390f7b0b5506370592fcf68bab0977.
