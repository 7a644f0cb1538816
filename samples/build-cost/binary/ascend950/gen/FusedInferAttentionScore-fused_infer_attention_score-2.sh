#!/bin/bash
# Stands in for the script that compiles FusedInferAttentionScore_3696292c75f4b1aad54a991aff10bb3a.
