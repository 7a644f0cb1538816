#!/bin/bash
# Stands in for the script that compiles FlashAttentionScore_e724dc0ed8559358a0944d28a97387ac.
