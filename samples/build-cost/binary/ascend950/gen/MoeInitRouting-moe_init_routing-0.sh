#!/bin/bash
# Stands in for the script that compiles MoeInitRouting_076c460fa00ee73351cdec5cf2e13fa0.
