reproduced <- function(seed, ...) withr::with_seed(seed, serial_simulate(...))
on_circle <- function(data, ...) {
  quietly(serial_dependence(data, period = 180, ...))
}
study <- reproduced(1, 10, 300, pull = 4)
fit <- on_circle(study)

test_that("the simulator follows its model, written out", {
  data <- reproduced(
    1, 1, 30, c(3, 1), 2, sd_pull = 0, sd_error = 0, bias = 0, lapses = 0
  )
  for (now in 3:30) {
    earlier <- c(data$stimulus[now - 1:2], data$rating[[now - 1]])
    d <- (earlier - data$stimulus[[now]] + 90) %% 180 - 90
    pull <- sum(c(3, 1, 2) * d / 22 * exp(0.5 - d^2 / (2 * 22^2)))
    expect_equal(data$rating[[now]], (data$stimulus[[now]] + pull) %% 180)
  }
})

test_that("without bias or lapses, the curve is that of nls()", {
  data <- reproduced(2, 1, 6000, 5, sd_pull = 0, bias = 0, lapses = 0)
  d <- (-diff(data$stimulus) + 90) %% 180 - 90
  error <- ((data$rating - data$stimulus + 90) %% 180 - 90)[-1]
  peer <- coef(summary(nls(
    error ~ a * d / s * exp(0.5 - d^2 / (2 * s^2)), start = c(a = 1, s = 20)
  )))
  found <- tidy(on_circle(data))
  expect_lt(max(abs(c(found$estimate, found$peak) - peer[, 1]) / peer[, 2]), 1)
  expect_equal(found$std.error, peer[["a", 2]], tolerance = 0.1)
})

test_that("turning, mirroring, radians and the rows' order change nothing", {
  skip_if_quick()
  whole <- transform(study, stimulus = round(stimulus), rating = round(rating))
  expected <- tidy(on_circle(whole, from = "both"))
  moved <- function(f, period = 180) {
    data <- transform(whole, stimulus = f(stimulus), rating = f(rating))
    withr::with_seed(9, tidy(quietly(serial_dependence(
      data[sample(nrow(data)), ], period = period, from = "both"
    ))))
  }
  expect_equal(moved(\(x) (x + 37.3) %% 180), expected, tolerance = 1e-3)
  expect_equal(moved(\(x) 90 - x), expected, tolerance = 1e-3)
  radians <- moved(\(x) x * pi / 180, pi)
  sizes <- grep("estimate|error|conf|peak", names(radians))
  radians[sizes] <- radians[sizes] * 180 / pi
  expect_equal(radians, expected, tolerance = 1e-3)
})

test_that("lapses and reversals do not shrink the pull", {
  skip_if_quick()
  data <- reproduced(
    3, 12, 1200, 8, period = 360, peak = 45, sd_pull = 0, lapses = 0.25
  )
  turned <- seq_len(nrow(data)) %% 7 == 0
  data$rating[turned] <- (data$rating[turned] + 180) %% 360
  found <- serial_dependence(data, period = 360)
  expect_equal(tidy(found)$estimate, 8, tolerance = 0.06)
  expect_lt(mean(augment(found)$.weight[turned]), 0.1)
})

test_that("a jagged bias does not pass for a pull of the response", {
  skip_if_quick()
  found <- vapply(1:12, function(seed) {
    data <- reproduced(seed, 8, 300, 0, sd_error = 3)
    data$rating <- 22.5 * round(data$rating / 22.5)
    tidy(on_circle(data, from = "response"))$p.value
  }, double(1))
  expect_lte(sum(found < 0.05), 2)
})

test_that("drift on a line does not pass for a pull of the response", {
  skip_if_quick()
  data <- reproduced(4, 30, 200, 0, period = NULL, sd_drift = 8)
  found <- tidy(quietly(serial_dependence(data, from = "both")))
  expect_true(all(found$p.value > 0.05))
  expect_true(all(found$conf.low <= 0 & found$conf.high >= 0))
})

test_that("sources and lags are told apart", {
  skip_if_quick()
  data <- reproduced(5, 16, 800, -2, c(4, 2), sd_pull = 0.3)
  found <- tidy(on_circle(data, from = "both", lags = 2))
  expect_identical(paste(found$term, found$lag)[[2]], "stimulus 2")
  expect_lt(max(abs(found$estimate - c(-2, 0, 4, 2)) / found$std.error), 3)
  expect_identical(found$p.value < 0.05, c(TRUE, FALSE, TRUE, TRUE))
})

test_that("by finds opposite pulls, between people and within them", {
  data <- rbind(
    cbind(reproduced(6, 8, 300, 3), kind = "*a*"),
    cbind(reproduced(7, 8, 300, -3), kind = "{b}")
  )
  between <- transform(data, participant = paste(kind, participant))
  for (found in list(
    on_circle(between, by = kind),
    on_circle(data, by = kind, run = kind, trial = NULL)
  )) {
    levels <- tidy(found, "levels")
    expect_identical(levels$level, c("*a*", "{b}"))
    expect_true(all(abs(levels$estimate - c(3, -3)) < 3 * levels$std.error))
    expect_equal(tidy(found)$estimate, mean(levels$estimate))
    expect_lt(tidy(found, "differences")$p.value, 0.001)
    expect_match(printed(found), "{b}", fixed = TRUE)
    expect_no_match(report_text(found, "markdown")[["results"]], "[*]a[*]")
    expect_identical(nrow(individual_effects(found)), 16L)
    expect_no_error(ggplot2::ggplot_build(autoplot(found)))
  }
})

test_that("each level's error is that of its own noise", {
  data <- rbind(
    cbind(reproduced(1, 10, 200, sd_pull = 0, sd_error = 4), kind = "a"),
    cbind(reproduced(2, 10, 200, sd_pull = 0, sd_error = 16), kind = "b")
  )
  both <- tidy(on_circle(data, by = kind, run = kind, trial = NULL), "levels")
  expect_gt(both$std.error[[2]] / both$std.error[[1]], 2)
  expect_lt(both$p.value[[1]], 0.001)
})

test_that("a small, varied group does not differ by its variety alone", {
  skip_if_quick()
  p <- vapply(1:20, function(seed) {
    few <- reproduced(seed, 3, 100, sd_pull = 8, sd_error = 4)
    many <- reproduced(seed + 50, 12, 100, sd_pull = 0.2, sd_error = 4)
    data <- rbind(transform(few, participant = -participant), many)
    data$group <- data$participant > 0
    tidy(on_circle(data, by = group), "differences")$p.value
  }, double(1))
  expect_lte(sum(p < 0.05), 3)
})

test_that("one long series does not take the place of the sample", {
  data <- reproduced(1, 9, 1500, sd_pull = 0)
  found <- tidy(on_circle(subset(data, participant == 1 | trial <= 40)))
  expect_gt(found$df, 4)
})

test_that("copies of a person, and a level with one person, are refused", {
  copy <- transform(subset(study, participant == 1), participant = 99)
  expect_error(on_circle(rbind(study, copy)), class = "judgr_error_copies")
  expect_error(
    on_circle(transform(study, group = participant == 1), by = group),
    "one person", class = "judgr_error_too_few"
  )
})

test_that("steps of one size give the pull at that distance", {
  withr::local_seed(1)
  step <- sample(c(-20, 20), 3000, TRUE)
  data <- transform(study, stimulus = cumsum(step) %% 180)
  data$rating <- (data$stimulus - 2 * sign(step) + rnorm(3000, sd = 8)) %% 180
  found <- tidy(on_circle(data))
  expect_equal(c(found$estimate, found$peak), c(2, 20), tolerance = 0.2)
})

test_that("no pull crosses a break, but a missed trial's stimulus pulls", {
  data <- transform(study, block = ceiling(trial / 100))
  data$rating[data$trial == 50] <- NA
  rows <- augment(on_circle(data, run = block))
  expect_true(all(rows$.pull[data$trial %% 100 == 1] == 0))
  after <- which(data$trial == 51)
  expect_equal(
    rows$.distance[after],
    (data$stimulus[after - 1] - data$stimulus[after] + 90) %% 180 - 90
  )
  rows <- augment(on_circle(data, from = "response"))
  expect_true(all(rows$.pull[after] == 0))
})

test_that("augment() takes out the true pull, and its parts add up", {
  rows <- augment(fit)
  expect_lt(sqrt(mean((rows$.pull - study$pull)^2)), 0.3 * sd(study$pull))
  off <- function(x) max(abs((x + 90) %% 180 - 90))
  expect_lt(off(rows$.error - rows$.bias - rows$.pull - rows$.resid), 1e-8)
  expect_lt(off(rows$.cleaned + rows$.pull - rows$rating), 1e-8)
  expect_true(all(rows$.cleaned >= 0 & rows$.cleaned <= 180))
  again <- tidy(on_circle(rows, rating = .cleaned))
  expect_gt(again$p.value, 0.05)
})

test_that("people's own pulls and peaks are covered", {
  heights <- seq(4, 12, length.out = 12)
  peaks <- rep(c(18, 26), 6)
  data <- do.call(rbind, lapply(1:12, function(k) {
    own <- reproduced(k, 1, 600, heights[[k]], peak = peaks[[k]], sd_pull = 0)
    transform(own, participant = k)
  }))
  own <- individual_effects(on_circle(data))
  expect_gte(sum(own$conf.low < heights & heights < own$conf.high), 10)
  expect_gte(sum(own$peak.low < peaks & peaks < own$peak.high), 10)
  expect_lt(glance(own)$p.value, 0.001)
})

test_that("a curve of another shape is noticed, and the usual one is not", {
  d <- c(0, (-diff(study$stimulus) + 90) %% 180 - 90)
  data <- transform(study, rating = rating + 4 * sin(d * pi / 30))
  expect_warning(
    odd <- serial_dependence(data, period = 180), class = "judgr_warning_misfit"
  )
  expect_match(report_text(odd)[["results"]], "only in part")
  expect_identical(nrow(doubts(fit)), 0L)
  hump <- transform(study, rating = rating + 5 * exp(-(d / 15)^2))
  expect_true("misfit" %in% doubts(on_circle(hump))$kind)
})

test_that("a peak's interval is open where it leaves the distances tried", {
  set.seed(1)
  wide <- on_circle(serial_simulate(8, 150, pull = 3, peak = 52))
  expect_identical(tidy(wide)$peak.high, Inf)
  expect_match(printed(wide), "beyond\\s+the\\s+distances")
})

test_that("an estimated variance spreads the crossings as its integral does", {
  for (df in 1:3) {
    known <- function(x) sqrt(2 * x / pi) * stats::dchisq(x, df)
    spread <- function(w) known(9 * w / 4) * stats::dchisq(w, 4)
    expect_equal(crossing_rate(9, df, most_df), known(9), tolerance = 1e-4)
    expect_equal(
      crossing_rate(9, df, 4), stats::integrate(spread, 0, Inf)$value,
      tolerance = 1e-4
    )
  }
})

test_that("a plan of the pilot's size has the error of its people's mean", {
  plan <- serial_plan(fit, c(10, 40), pull = 1.5)
  ratio <- plan$std.error / (tidy(fit)$std.error / 1:2)
  expect_lt(max(abs(ratio - 1)), 0.15)
  # The search for the peak costs some of a plain t test's power.
  plain <- stats::power.t.test(
    plan$participants, 1.5, plan$std.error * sqrt(plan$participants),
    type = "one.sample"
  )$power
  expect_true(all(plan$power < plain & plan$power > plain - 0.2))
})

test_that("the plan's power is that of simulated studies", {
  skip_if_quick()
  pilot <- on_circle(reproduced(1, 150, 200, 1.5))
  plan <- serial_plan(pilot, 12, 200, pull = 1.5)
  found <- vapply(1:40, function(seed) {
    tidy(on_circle(reproduced(seed + 1, 12, 200, 1.5)))$p.value < 0.05
  }, logical(1))
  expect_lt(abs(mean(found) - plan$power), 0.2)
  expect_equal(serial_plan(pilot, 12, pull = 0)$power, 0.02, tolerance = 0.6)
})

test_that("the plot, print and report show the fit's numbers", {
  found <- tidy(fit)
  line <- ggplot2::layer_data(autoplot(fit), 4)
  expect_equal(max(line$y), found$estimate, tolerance = 0.01)
  expect_equal(line$x[[which.max(line$y)]], found$peak, tolerance = 0.1)
  band <- ggplot2::layer_data(autoplot(fit), 3)[which.max(line$y), ]
  expect_equal(band$ymin, found$conf.low, tolerance = 0.02)
  expect_no_error(ggplot2::ggplot_build(autoplot(fit, "bias")))
  estimate <- sprintf("peak pull of %.2f", found$estimate)
  expect_match(printed(fit), estimate)
  expect_match(report_text(fit)[["results"]], estimate)
  expect_match(report_text(fit)[["references"]], "Davies")
  expect_match(printed(summary(fit)), "lapses")
})

test_that("a wrong period, unit or column is refused", {
  refused <- function(data, pattern, ...) {
    expect_error(serial_dependence(data, ...), pattern, class = "judgr_error")
  }
  refused(study, "wrap round after about 180")
  refused(study, "wrap round after about 180", period = 360)
  colours <- reproduced(1, 10, 300, period = 360, sd_error = 18, lapses = 0.3)
  refused(colours, "wrap round after about 360")
  refused(colours, "double the `period`", period = 180)
  few <- transform(study, stimulus = 30 * floor(stimulus / 30))
  few$rating <- (few$stimulus + study$rating - study$stimulus) %% 180
  refused(few, "wrap round")
  radians <- transform(study, stimulus = stimulus / 57, rating = rating / 57)
  refused(radians, "wrap round|radians", period = 180)
  errors <- transform(study, rating = rating - stimulus)
  refused(errors, "reproduce", period = 180)
  refused(study[study$trial < 5, ], "Too few", period = 180)
  refused(study, "2 to 6 levels", period = 180, by = pull)
  expect_error(tidy(fit, "levels"), "no `by`")
})

test_that("the rating fits refuse angles, and not a polarised slider", {
  angles <- transform(study, stimulus = round(stimulus))
  for (model in list(i3_fit, i3_mixed)) {
    expect_error(model(angles), "serial_dependence")
  }
  angles$stimulus <- paste0("gabor", angles$stimulus)
  expect_error(i3_fit(angles), class = "judgr_error_circular")
  expect_s3_class(quietly(i3_fit(angles, h = 0, range = c(0, 180))), "i3_fit")
  slider <- transform(study, stimulus = round(stimulus / 1.8))
  slider$rating <- withr::with_seed(1, {
    given <- pmin(pmax(slider$stimulus + rnorm(3000, sd = 6), 0), 100)
    ifelse(slider$participant < 3, 100 - given, given)
  })
  expect_s3_class(quietly(i3_fit(slider, h = 0)), "i3_fit")
})

test_that("real studies give their known pulls", {
  skip_if_quick()
  real <- function(name, ...) {
    data <- read.csv(real_data("circular", paste0(name, ".csv.gz")))
    tidy(quietly(serial_dependence(data, run = block, ...)))
  }
  expect_lt(abs(real("orientation_fischer", period = 180)$estimate - 4.1), 1.2)
  expect_lt(abs(real("direction_moon", period = 360)$estimate - 3.3), 0.8)
  both <- real("orientation_sadil", period = 180, from = "both")
  expect_identical(sign(both$estimate), c(-1, 1))
})
