test_that("a placebo plot marks the real order", {
  withr::local_pdf(NULL)
  result <- i3_placebo(i3_fit(sim_morality[1:500, ], h = 0:1), 5)
  drawn <- plot(result)
  expect_equal(sum(ggplot2::layer_data(drawn, 1)$count), 5)
  expect_equal(ggplot2::layer_data(drawn, 2)$xintercept, result$observed)
})

test_that("a plan's plots show its errors and its reductions", {
  withr::local_pdf(NULL)
  plan <- i3_plan(passes = 2:3, participants = 5, times = 2)
  expect_setequal(plot(plan)$data$value, c(plan$reduction, plan$extra_pass))
  expect_setequal(
    plot(plan, "error")$data$value, c(plan$error, plan$baseline_error)
  )
})
