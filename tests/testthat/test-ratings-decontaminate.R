study <- simulate_seeded(1, 20, 2, 80)
pool <- study[study$participant <= 50, ]
once <- study[study$participant > 50 & study$pass == 1, ]

test_that("the pool itself gets its own impressions back", {
  fit <- i3_fit(pool, h = 2, ridge = 1)
  expect_equal(decontaminate(fit, pool), impressions(fit), tolerance = 1e-6)
  fit <- i3_mixed(pool, h = 2)
  expect_equal(decontaminate(fit, pool), impressions(fit), tolerance = 0.01)
})

test_that("one rating and a mixed pool beat the rating, as the SEs say", {
  values <- decontaminate(i3_mixed(pool, h = 2), once)
  truth <- truth_of(values, once)
  error <- mean((values$impression - truth)^2)
  expect_lt(error, mean((values$baseline - truth)^2))
  expect_equal(error, mean(values$se^2), tolerance = 0.1)
  expect_lt(abs(mean(values$lower < truth & truth < values$upper) - 0.95), 0.03)
})

test_that("unknown stimuli get the dense posterior of a lone participant", {
  fit <- i3_mixed(pool, h = 2, anchor = "start")
  new <- once[1:20, ]
  new$stimulus <- 101:120
  expect_message(
    values <- decontaminate(fit, new),
    class = "judgr_message_new_stimulus"
  )
  dense <- dense_at(fit, new)
  expect_equal(values$impression, dense$impression, ignore_attr = TRUE)
  expect_equal(values$se^2, dense$variance, ignore_attr = TRUE)
})

test_that("each new participant is treated alone", {
  for (model in rating_models) {
    fit <- model(pool)
    expect_equal(
      decontaminate(fit, once)[1:20, ], decontaminate(fit, once[1:20, ]),
      tolerance = 1e-6
    )
  }
  plain <- decontaminate(i3_fit(pool, h = 0), once)
  expect_identical(plain$impression, plain$baseline)
})

test_that("new ratings that the fit cannot serve are pointed out", {
  fit <- i3_fit(pool, h = 2, ridge = 1)
  expect_warning(
    decontaminate(fit, once[1:22, ]),
    class = "judgr_warning_too_few_trials"
  )
  stopped <- quietly(update(fit, max_iterations = 1))
  expect_warning(decontaminate(stopped, once), "did not converge")
  once$rating <- once$rating * 10
  expect_warning(decontaminate(fit, once), class = "judgr_warning_scale")
  once$rating <- NA
  expect_error(decontaminate(fit, once), class = "judgr_error_no_ratings")
})

test_that("new people get their own drift, scale, noise and shared taste", {
  covered <- NULL
  # A pool's error in the overall level is shared by all its new people.
  for (seed in 4:1) {
    data <- simulate_seeded(seed, 25, 2, 60,
      sd_drift = 1, sd_scale = 0.5, sd_noise = 0.3, sd_shared_taste = 1,
      sd_taste = 0.5
    )
    in_pool <- data$participant <= 35
    fit <- i3_mixed(data[in_pool, ], h = 2)
    new <- data[!in_pool, ]
    values <- decontaminate(fit, new)
    covered[[paste(seed)]] <- coverage_of(values, new)
  }
  expect_lt(abs(mean(unlist(covered)) - 0.95), 0.04)
  expect_identical(glance(fit)$allow_for, "drift, scale, noise, shared_taste")
  error <- function(values) mean((values$impression - truth_of(values, new))^2)
  plain <- decontaminate(update(fit, allow_for = "none"), new)
  expect_lt(error(values), 0.95 * error(plain))
  expect_equal(decontaminate(fit, new[1:50, ]), values[1:25, ])
})
