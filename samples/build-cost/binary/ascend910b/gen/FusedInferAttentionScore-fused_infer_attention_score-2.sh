#!/bin/bash
# Stands in for the script that compiles FusedInferAttentionScore_560008d6fc9c40be4e14220dcb197c1c.
