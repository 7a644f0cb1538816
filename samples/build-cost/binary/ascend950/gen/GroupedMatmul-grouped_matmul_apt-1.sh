#!/bin/bash
# Stands in for the script that compiles GroupedMatmul_af3224e20eb75d7b157c79c09e9af890.
