#!/bin/bash
# Stands in for the script that compiles FusedInferAttentionScore_6a9e636c4341c96b3bc5a520940a2d1f.
