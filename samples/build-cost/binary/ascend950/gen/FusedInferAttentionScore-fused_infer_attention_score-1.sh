#!/bin/bash
# Stands in for the script that compiles FusedInferAttentionScore_b0760dbd189fe095abeb81e322e120e9.
