#!/bin/bash
# Stands in for the script that compiles MoeInitRouting_87be940d3c4105bf32cb73b0ae7fe3d6.
