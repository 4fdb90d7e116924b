data <- simulate_seeded(1, 12, 4, 22, sd_drift = 1.5, sd_scale = 0.5)
fit <- i3_mixed(data, h = 1, allow_for = c("drift", "scale"))

test_that("the drift plot follows each person's ratings", {
  plot <- autoplot(fit, "drift", participant = c(3, 5))
  points <- ggplot2::layer_data(plot, 1)
  line <- ggplot2::layer_data(plot, 2)
  expect_identical(nlevels(line$PANEL), 2L)
  expect_gt(stats::cor(points$y, line$y), 0.7)
  expect_lt(abs(mean(points$y - line$y)), 0.1)
  expect_match(autoplot(fit, "drift")$labels$caption, "20 of 22 participants")
  expect_match(
    autoplot(plain_mixed(data, h = 0), "drift")$labels$caption, "flat"
  )
})

test_that("the scale and raters plots show what raters() holds", {
  people <- raters(fit)
  lines <- ggplot2::layer_data(autoplot(fit, "scale", participant = 1:3), 3)
  slopes <- sapply(split(lines, lines$PANEL), function(line) {
    diff(range(line$y)) / diff(range(line$x))
  })
  expect_equal(unname(slopes), people$scale[1:3])
  points <- ggplot2::layer_data(autoplot(fit, "raters"), 2)
  expect_equal(points$x, c(people$level, people$scale))
})

test_that("they need a mixed fit, and its participants", {
  expect_error(
    autoplot(i3_fit(data, h = 0), "drift"), class = "judgr_error_fit"
  )
  expect_error(
    autoplot(fit, "scale", participant = 99),
    class = "judgr_error_argument"
  )
})
