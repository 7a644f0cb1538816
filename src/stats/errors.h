/* Intervals and tests for an estimate whose error has independent parts. */
#pragma once

#include <stddef.h>

/* The estimated variance of an estimate, and the degrees of freedom behind it. {0} is no error. */
typedef struct {
    double variance, freedom;
} ErrorPart;

/* The error of the mean of `n` values with the sample deviation `sd`; NaN for fewer than two. */
ErrorPart stats_error_of_mean(double sd, double n);

/* The sum of two parts, with Satterthwaite's degrees of freedom. */
ErrorPart stats_error_sum(ErrorPart a, ErrorPart b);

/* Half the width of the 95% interval, by Cochran and Cox: each part's t value, weighted by its
 * variance. Unlike Welch's, it keeps its level when one part rests on two or three values.
 * With one part it is Student's. */
double stats_error_margin(ErrorPart a, ErrorPart b);

/* The two-sided p against zero that agrees with that interval; never below 1e-10. */
double stats_error_p(double estimate, ErrorPart a, ErrorPart b);
