#!/bin/bash
# Stands in for the script that compiles FlashAttentionScore_68dff255715ff1653ab0a1e88854b93d.
