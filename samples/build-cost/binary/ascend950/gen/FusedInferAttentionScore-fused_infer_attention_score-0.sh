#!/bin/bash
# Stands in for the script that compiles FusedInferAttentionScore_7ee5c77788b4d2501dbfb33c994df0fd.
