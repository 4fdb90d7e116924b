# 2 x 3 within people and a covariate between them, with unequal cells.
three_way <- function(seed = 1) {
  withr::local_seed(seed)
  data <- expand.grid(stimulus = 1:18, participant = 1:20)
  data$trial <- data$stimulus
  data$verb <- sample(c("V1", "V2"), 360, TRUE, c(0.6, 0.4))
  data$mood <- factor(sample(3, 360, TRUE), 1:3, c("sad", "calm", "glad"))
  data$aim <- stats::rbinom(360, 1, 0.3)
  data$age <- round(stats::rnorm(20, 40, 10))[data$participant]
  data$rating <- 4 + (data$verb == "V2") * (1.5 * data$aim - 0.5) +
    0.8 * (data$mood == "glad") + 0.04 * (data$age - 40) +
    stats::rnorm(20, sd = 0.4)[data$participant] +
    stats::rnorm(18, sd = 0.4)[data$stimulus] + stats::rnorm(360, sd = 0.7)
  data
}
fit_to <- function(data, conditions, ...) {
  quietly(plain_mixed(data, conditions = conditions, h = 0, ...))
}
likert <- transform(three_way(), rating = pmin(pmax(round(rating + 1), 1), 6))
results <- function(fit) report_text(fit)[["results"]]

test_that("in a balanced study, the means are the plain ones", {
  data <- three_way()
  data$verb <- c("V1", "V2")[1 + (data$stimulus + data$participant) %% 2]
  means <- condition_means(fit_to(data, ~verb, family = "gaussian"))
  expect_identical(means$verb, c("V1", "V2"))
  expect_equal(means$baseline, unname(c(tapply(data$rating, data$verb, mean))))
  expect_equal(means$sd, unname(c(tapply(data$rating, data$verb, stats::sd))))
  expect_equal(means$estimate, means$baseline, tolerance = 1e-4)
})

test_that("means and contrasts are those of emmeans' grid", {
  skip_if_not_installed("emmeans")
  fit <- fit_to(likert, ~ verb * mood + age)
  grid <- function(...) quietly(emmeans::emmeans(fit, ...))
  for (by in list(c("verb", "mood"), "mood")) {
    theirs <- summary(grid(rev(by), mode = "rating"))
    ours <- condition_means(fit, by)
    expect_equal(ours$estimate, theirs$emmean)
    expect_equal(ours$std.error, theirs$SE)
    expect_equal(ours$conf.low, theirs$lower.CL, tolerance = 0.01)
  }
  rows <- condition_contrasts(fit)
  simple <- summary(emmeans::contrast(grid(~ verb | mood), "revpairwise"))
  ours <- rows[rows$type == "simple", ]
  expect_identical(ours$given, paste("mood =", levels(likert$mood)))
  expect_equal(ours$estimate, simple$estimate)
  expect_equal(ours$p.value, simple$p.value)
  expect_equal(
    c(ours$mean_from, ours$mean_to), condition_means(fit)$estimate
  )
  apart <- summary(graphics::pairs(grid(~mood)), adjust = "holm")
  expect_equal(rows$estimate[rows$term == "mood"], -apart$estimate)
  expect_equal(rows$p.adjusted[rows$term == "mood"], apart$p.value)
})

test_that("contrasts are those of lm() where only error varies", {
  data <- three_way()
  set.seed(2)
  data$rating <- data$aim * data$age / 20 + stats::rnorm(360, sd = 0.1)
  rows <- condition_contrasts(fit_to(data, ~ aim * age, family = "gaussian"))
  b <- unname(coef(stats::lm(rating ~ aim * age, data)))
  expect_identical(rows$given[4:5], c("aim = 0", "aim = 1"))
  expect_equal(rows$estimate, c(
    b[[2]] + b[[4]] * mean(data$age), b[[3]] + b[[4]] * mean(data$aim), b[[4]],
    b[[3]], b[[3]] + b[[4]]
  ), tolerance = 0.01)
})

test_that("a contrast has its term's test, whatever the coding", {
  fit <- fit_to(likert, ~ verb * aim * age)
  rows <- condition_contrasts(fit)
  rows <- rows[rows$type != "simple", ]
  expect_equal(rows$statistic^2, condition_tests(fit)$statistic)
  expect_equal(rows$p.value, condition_tests(fit)$p.value)
  summed <- withr::with_options(
    list(contrasts = c("contr.sum", "contr.poly")),
    fit_to(likert, ~ verb * aim * age)
  )
  expect_equal(
    condition_contrasts(summed), condition_contrasts(fit), tolerance = 0.01
  )
})

test_that("intervals stay on the scale, and empty cells are left out", {
  data <- transform(likert, rating = pmin(rating, 4))
  data <- data[data$verb == "V1" | data$mood != "sad", ]
  means <- condition_means(fit_to(data, ~ verb + mood))
  expect_identical(sum(means$n), nrow(data))
  expect_identical(nrow(means), 5L)
  expect_true(all(means$conf.low < means$estimate & means$conf.high < 4))
})

test_that("where cells were not run, a contrast is still that of its means", {
  data <- transform(likert, contact = (1 - aim) * (stimulus %% 2))
  for (coded in list(identity, factor)) {
    data[c("aim", "contact")] <- lapply(data[c("aim", "contact")], coded)
    fit <- fit_to(data, ~ aim * verb + contact * verb, family = "gaussian")
    cells <- condition_means(fit)
    rows <- condition_contrasts(fit)
    simple <- subset(rows, term == "verb:contact" & type == "simple")
    expect_identical(simple$given, paste0("contact = ", 0:1, ", aim = 0"))
    expect_setequal(
      round(c(simple$mean_from, simple$mean_to), 6),
      round(cells$estimate[cells$aim == 0], 6)
    )
    own <- rows[rows$type != "interaction", ]
    expect_equal(own$mean_to - own$mean_from, own$estimate, tolerance = 1e-5)
    expect_equal(
      rows$statistic[rows$type != "simple"]^2, condition_tests(fit)$statistic
    )
  }
  expect_match(results(fit), "2 had no ratings.*measured for contact = 0, wh")
})

test_that("groups that share few of a covariate's values meet at its mean", {
  data <- transform(three_way(), old = participant > 10)
  data$year <- c(rep_len(1:3, 10), rep_len(c(1, 4, 5), 10))[data$participant]
  data$rating <- data$rating + data$year
  fit <- fit_to(data, ~ old + year, family = "gaussian")
  expect_equal(
    condition_means(fit, "old")$estimate,
    c(cbind(1, 0:1, mean(data$year)) %*% fixef(fit)), tolerance = 1e-5
  )
})

test_that("no group is shown at an age that it does not have", {
  data <- transform(three_way(), old = participant > 10)
  data$age <- data$participant + 20 + 40 * data$old
  fit <- fit_to(data, ~ old * age, family = "gaussian")
  means <- condition_means(fit)
  expect_identical(means$old, means$age > 50)
  expect_match(results(fit), "Of the 6 combinations of conditions, 3 had no")
})

test_that("one part of a curve is not said to move the ratings", {
  data <- transform(three_way(), drawn = stimulus %% 7)
  data$rating <- data$rating - 0.2 * (data$drawn - 8)^2
  said <- results(fit_to(data, ~ drawn + I(drawn^2), family = "gaussian"))
  expect_no_match(said, "each unit")
  expect_match(said, "in the curve around the mean of drawn was negative")
  said <- results(fit_to(data, ~ poly(drawn, 2), family = "gaussian"))
  expect_match(said, "quadratic trend was negative")
})

test_that("any formula has means, a figure and a text", {
  skip_if_quick()
  data <- transform(likert, n = aim == 1, day = as.Date("2020-01-01") + age)
  for (formula in c(
    ~ poly(age, 2) * verb, ~ age + I(age^2), ~ verb / mood, ~ n * day,
    ~ factor(aim, labels = c("no", "yes")) * I(age > 40), ~ log(age),
    ~ paste(verb, aim), ~ mood * factor(stimulus %% 3), ~ scale(age):verb
  )) {
    fit <- fit_to(data, formula)
    means <- condition_means(fit)
    expect_true(all(means$conf.low > 1 & means$conf.high < 6))
    expect_equal(
      sort(ggplot2::layer_data(autoplot(fit), 4)$y), sort(means$estimate)
    )
    expect_no_match(results(fit), "NA|NULL|\\(0\\)|[.,:] *[.,:] ")
  }
  expect_named(condition_means(fit_to(data, ~n))[c(1, 7)], c("n_1", "n"))
  expect_error(condition_means(fit, "mood"), class = "judgr_error_argument")
})

test_that("a function that has gone costs the means, but not the tests", {
  old <- function(x) x > 40
  fit <- fit_to(likert, ~ old(age))
  expect_error(condition_means(fit), class = "judgr_error_formula")
  expect_match(results(fit), "effect of old(age), F(1, ", fixed = TRUE)
})

test_that("text, tables and figure have the same numbers", {
  skip_if_not_installed("knitr")
  fit <- fit_to(likert, ~ verb * aim)
  rows <- condition_contrasts(fit)
  shown <- report_table(
    rows, columns = c("estimate", "conf.low", "conf.high", "mean_to"),
    headings = c(conf.low = "CI", conf.high = "CI")
  )
  lines <- grep("^[|]", strsplit(shown, "\n")[[1]], value = TRUE)[3:7]
  numbers <- regmatches(lines, gregexpr("-?[0-9]+[.][0-9]+", lines))
  text <- results(fit)
  for (x in numbers) {
    size <- sprintf("b = %s, 95%% CI [%s, %s]", x[[1]], x[[2]], x[[3]])
    expect_match(text, size, fixed = TRUE)
    if (length(x) > 3) expect_match(text, paste("M =", x[[4]]), fixed = TRUE)
  }
  expect_match(text, paste0(
    "the effect of verb changed direction. For aim = 0, ratings were lower ",
    "for .V2. .* For aim = 1, ratings were higher for .V2."
  ))
  expect_match(text, "higher for aim = 1 \\(M = [0-9.]+\\) than for aim = 0")
  bars <- ggplot2::layer_data(autoplot(fit), 3)
  expect_equal(sort(bars$ymin), sort(condition_means(fit)$conf.low))
})

test_that("the figure's bars are the shares of the ratings", {
  bars <- ggplot2::layer_data(autoplot(fit_to(likert, ~verb)), 1)
  shares <- proportions(table(likert$verb, likert$rating), 1)
  width <- bars$xmax - bars$xmin
  at <- cbind(c("V1", "V2")[bars$x], bars$y)
  expect_equal(width / max(width), shares[at] / max(shares))
})

test_that("the Method names the terms once, and no lags that were not fitted", {
  fit <- quietly(i3_mixed(likert, conditions = ~ verb * aim * age, h = 0:1))
  methods <- report_text(fit)[["methods"]]
  expect_identical(glance(fit)$h, 0L)
  expect_match(methods, "were verb, aim, age, and all their interactions.")
  expect_no_match(methods, "\u00d7|a weighted sum")
  expect_match(methods, "ordinal.*propagation.*no term for them")
})

test_that("means that are not the raw ones say why", {
  data <- three_way()
  set.seed(1)
  data$verb <- ifelse(data$age + stats::rnorm(360, sd = 4) > 40, "V2", "V1")
  data$rating <- data$rating + 0.3 * data$age
  expect_match(results(fit_to(data, ~ verb + age)), "differed from the raw")
})

test_that("a nested term is no interaction, and a polynomial has its trends", {
  text <- results(fit_to(likert, ~ mood / verb))
  expect_match(text, "effect of verb within mood, F\\(3, ")
  expect_no_match(text, "interaction|strongest")
  rows <- condition_contrasts(fit_to(likert, ~ factor(aim) / verb))
  expect_identical(rows$type, c("main", "simple", "simple"))
  data <- three_way()
  data$rating <- data$rating - (data$age - 40)^2 / 50
  fit <- fit_to(data, ~ poly(age, 2))
  expect_match(results(fit), paste0(
    "quadratic trend was negative, t[^=]*= ",
    format_fixed(condition_effects(fit)$statistic[[2]])
  ))
})

test_that("a covariate's values are neither cells nor free to stretch", {
  data <- three_way()
  data$rating <- (data$rating > 4 | data$participant == 1) + 0
  data$age[data$participant == 1] <- 41.5
  kinds <- function(data) doubts(fit_to(data, ~age))$kind
  expect_false("separated" %in% kinds(data))
  expect_true("separated" %in% kinds(transform(data, rating = (age > 40) + 0)))
  pain <- read.csv(real_data("ratings", "pain_woo.csv"))
  fit <- quietly(i3_mixed(pain, conditions = ~truth, run = block, h = 2))
  means <- condition_means(fit)
  raw <- tapply(pain$rating, pain$truth, mean, na.rm = TRUE)[paste(means$truth)]
  expect_true(all(means$conf.low < raw & raw < means$conf.high))
})
