#!/bin/bash
# Stands in for the script that compiles GroupedMatmul_42fb3035ca59d03e0b74b824f3f5be28.
