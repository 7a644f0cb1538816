#!/bin/bash
# Stands in for the script that compiles FusedInferAttentionScore_94ee3b1ccaf57b8189320a9e33c8ccd4.
