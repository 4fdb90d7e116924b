refits <- function() i3_fit(sim_morality, h = 1, ridge = 3)$converged

test_that("an interrupt stops I3's tuning", {
  skip_if_quick()
  expect_interruptible(
    function() i3_simulate(50, 8, 200),
    function(data) i3_fit(data, h = 1:100, ridge = 10^seq(-3, 2, 0.05)),
    refits
  )
})

test_that("an interrupt stops the mixed model", {
  skip_if_quick()
  expect_interruptible(
    function() i3_simulate(1000, 2, 10), function(data) i3_mixed(data), refits
  )
})

test_that("an interrupt stops replications", {
  skip_if_quick()
  expect_interruptible(
    function() i3_fit(sim_movies), function(fit) i3_placebo(fit, 1e5), refits
  )
})
