#!/bin/bash
# Stands in for the script that compiles MoeInitRouting_30e0d5048f325a9a43025f6c5576835f.
