#!/bin/bash
# Stands in for the script that compiles FlashAttentionScore_d297ddd1cc84e0998996730e06685862.
