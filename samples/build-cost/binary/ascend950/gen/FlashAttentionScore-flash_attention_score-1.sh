#!/bin/bash
# Stands in for the script that compiles FlashAttentionScore_59ae93a8671fd8138ea2f7170c859bc3.
