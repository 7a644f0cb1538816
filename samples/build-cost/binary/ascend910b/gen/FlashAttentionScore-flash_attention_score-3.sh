#!/bin/bash
# Stands in for the script that compiles FlashAttentionScore_cf37aabeaf70a7381795fb40208f3895.
