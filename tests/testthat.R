library(testthat)
library(judgr)

test_check("judgr")
