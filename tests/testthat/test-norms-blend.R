crossed <- function(stimuli, people) {
  expand.grid(stimulus = seq_len(stimuli), participant = seq_len(people))
}

normal_by <- function(unit, sd = 1) stats::rnorm(max(unit), sd = sd)[unit]

# Over some seeds: the norms' squared error over that of plain means, and the
# share of the truths that their intervals hold.
score_norms <- function(seeds, case, ...) {
  found <- rowMeans(vapply(seeds, function(seed) {
    study <- withr::with_seed(seed, case())
    norms <- stimulus_norms(quietly(i3_mixed(study$data, h = 0, ...)))
    truth <- study$truth[norms$stimulus]
    ends <- range(study$data$rating)
    expect_true(all(ends[[1]] <= norms$lower & norms$upper <= ends[[2]]))
    c(
      mean((norms$norm - truth)^2), mean((norms$baseline - truth)^2),
      mean(norms$lower <= truth & truth <= norms$upper)
    )
  }, double(3)))
  list(error = found[[1]] / found[[2]], covered = found[[3]])
}

test_that("norms at the floor are as good as plain means", {
  skip_if_quick()
  at_floor <- function() {
    latent <- stats::rnorm(60, -1)
    data <- crossed(60, 40)
    value <- latent[data$stimulus] + normal_by(data$participant) +
      stats::rnorm(2400)
    data$rating <- pmin(pmax(round(value), 1), 7)
    above <- stats::pnorm(outer(latent, 1.5:6.5, "-") / sqrt(2))
    list(data = data, truth = 1 + rowSums(above))
  }
  found <- score_norms(1:6, at_floor)
  expect_lt(found$error, 1.05)
  expect_gt(found$covered, 0.9)
  # The wrong family costs little, where the model alone has thrice the error.
  found <- score_norms(1:6, at_floor, family = "gaussian")
  expect_lt(found$error, 1.3)
  expect_gt(found$covered, 0.9)
})

test_that("a stimulus that all put at the floor may yet get a high rating", {
  skip_if_quick()
  found <- score_norms(1:12, function() {
    chance <- c(stats::rbeta(45, 1, 12), stats::runif(15, 0.2, 0.9))
    data <- crossed(60, 10)
    data$trial <- c(replicate(10, sample(60)))
    noticed <- stats::runif(600) < chance[data$stimulus]
    data$rating <- 1 + noticed * sample(4, 600, TRUE)
    list(data = data, truth = 1 + 2.5 * chance)
  })
  expect_lt(found$error, 1.05)
  expect_gt(found$covered, 0.9)
})

test_that("lists that overlap are pointed out, and scattered gaps are not", {
  withr::local_seed(1)
  data <- crossed(50, 30)
  data$rating <- normal_by(data$stimulus) + stats::rnorm(1500)
  kinds <- function(kept) doubts(plain_mixed(data[kept, ], h = 0))$kind
  second <- data$participant > 15
  expect_true("lists" %in% kinds(abs(data$stimulus - 50 * second) < 33))
  expect_false("lists" %in% kinds(stats::runif(1500) < 0.5))
  expect_false("lists" %in% kinds(data$participant > 1 | data$stimulus < 9))
})

test_that("lists with their own raters, or few links, keep their difference", {
  skip_if_quick()
  for (links in c(0, 2, 20)) {
    found <- score_norms(1:8, function() {
      truth <- c(stats::rnorm(60, rep(c(3, 7), each = 30), 0.5), 5)
      data <- crossed(30, 20)
      data$stimulus <- data$stimulus + 30 * (data$participant > 10)
      linking <- data.frame(stimulus = 61, participant = c(rbind(1:10, 11:20)))
      data <- rbind(data, linking[seq_len(links), ])
      data$rating <- truth[data$stimulus] + normal_by(data$participant, 0.5) +
        stats::rnorm(nrow(data))
      list(data = data, truth = truth)
    })
    expect_lt(found$error, 1)
    expect_gt(found$covered, 0.88)
  }
})

test_that("so does a small list beside a large one", {
  skip_if_quick()
  found <- score_norms(1:10, function() {
    truth <- stats::rnorm(50, rep(c(3, 5.5), c(44, 6)), 0.7)
    data <- crossed(50, 28)
    data <- data[(data$stimulus > 44) == (data$participant > 25), ]
    data$rating <- truth[data$stimulus] + normal_by(data$participant, 0.5) +
      stats::rnorm(nrow(data))
    list(data = data, truth = truth)
  })
  expect_lt(found$error, 1.05)
  expect_gt(found$covered, 0.9)
})

read_aloud <- function() {
  truth <- stats::rnorm(60, 5, 0.7)
  data <- crossed(60, 30)
  readers <- replicate(60, sample(10, 2))
  data$speaker <- readers[cbind(1 + data$participant %% 2, data$stimulus)]
  data$rating <- truth[data$stimulus] + normal_by(data$speaker, 0.8) +
    stats::rnorm(1800, sd = 0.7)
  list(data = data, truth = truth)
}

test_that("norms lose most of the speakers' part in a plain mean", {
  expect_lt(score_norms(1:3, read_aloud, groups = "speaker")$error, 0.5)
})

test_that("norms average over the speakers who happened to read a word", {
  skip_if_quick()
  # The ten speakers' mean is most of the error, so coverage needs many studies.
  found <- score_norms(1:24, read_aloud, groups = "speaker")
  expect_lt(found$error, 0.5)
  expect_gt(found$covered, 0.88)
})

test_that("two lists whose groups differ in earnest lose little", {
  skip_if_quick()
  # One group rates all 0.4 higher, the shared stimuli too, and so would more of
  # its kind. Raters differ enough within a group for that to pass for chance.
  found <- score_norms(1:10, function() {
    truth <- stats::rnorm(120, 5, 0.7) + rep(c(0.4, 0.2, 0), each = 40)
    data <- crossed(80, 30)
    second <- data$participant > 15
    data$stimulus <- data$stimulus + 40 * second
    shared <- data$stimulus %in% 41:80
    data$rating <- truth[data$stimulus] + shared * (0.2 - 0.4 * second) +
      normal_by(data$participant, 0.5) + stats::rnorm(2400, sd = 0.5)
    list(data = data, truth = truth)
  })
  expect_lt(found$error, 1.1)
})

test_that("harsh raters do not lift a stimulus over those rated at the top", {
  skip_if_quick()
  data <- utils::read.csv(real_data("studies", "relatedness_riviere.csv.gz"))
  fit <- quietly(i3_mixed(data))
  norms <- stimulus_norms(fit)
  best <- norms[order(-norms$norm)[1:10], ]
  expect_gt(min(best$baseline), 4.9)
  expect_true(all(norms$norm[norms$baseline < 5] < 4.95))
  expect_true(all(norms$norm[norms$baseline > 1] > 1))
})

test_that("three raters who agree exactly leave some doubt", {
  data <- crossed(12, 3)
  data$rating <- data$stimulus %% 2
  norms <- stimulus_norms(quietly(i3_mixed(data, h = 0)))
  expect_gt(min(norms$upper - norms$lower), 0.15)
})

test_that("many lists that were dealt at random lose their raters' levels", {
  found <- score_norms(1:5, function() {
    truth <- stats::rnorm(300, 5, 0.7)
    data <- crossed(20, 45)
    data$stimulus <- data$stimulus + 20 * (data$participant %% 15)
    data$rating <- truth[data$stimulus] + normal_by(data$participant) +
      stats::rnorm(900, sd = 0.7)
    list(data = data, truth = truth)
  })
  expect_lt(found$error, 0.5)
  expect_gt(found$covered, 0.9)
})

test_that("norms meet the plain means where the quiet raters are unlike", {
  gap <- function(people) {
    withr::local_seed(1)
    data <- crossed(20, people)
    quiet <- data$participant %% 2 == 0
    views <- matrix(stats::rnorm(40), 20)
    data$rating <- stats::rnorm(20, sd = 2)[data$stimulus] +
      0.5 * views[cbind(data$stimulus, 1 + quiet)] +
      stats::rnorm(nrow(data), sd = ifelse(quiet, 0.3, 2))
    fit <- i3_mixed(data, h = 0, allow_for = "noise", family = "gaussian")
    norms <- stimulus_norms(fit)
    apply(cbind(norms$norm, fit$norm) - norms$baseline, 2, stats::sd)
  }
  many <- gap(600)
  expect_gt(many[[2]], 0.2)
  expect_lt(many[[1]], 0.02)
  expect_gt(gap(6)[[1]], 0.2)
})

test_that("one reversed rater is turned round, and a camp is not", {
  study <- function(reversed) {
    withr::local_seed(1)
    data <- crossed(60, 20)
    lean <- stats::rnorm(60, sd = 1.5)
    sign <- ifelse(data$participant <= reversed, -1, 1)
    data$rating <- 5 + sign * lean[data$stimulus] + stats::rnorm(1200, sd = 0.7)
    fit <- i3_mixed(data, h = 0)
    norms <- stimulus_norms(fit)
    # How far the norms are from a truth, beside the plain means.
    error <- function(share) {
      mean((norms$norm - 5 - share * lean)^2) /
        mean((norms$baseline - 5 - share * lean)^2)
    }
    list(
      turned = error(1), kept = error(1 - reversed / 10), doubts = doubts(fit),
      methods = report_norm_methods(fit)
    )
  }
  slip <- study(1)
  expect_lt(slip$turned, 0.8)
  expect_gt(slip$kept, 1)
  expect_true("reversed_slip" %in% slip$doubts$kind)
  camp <- study(7)
  expect_lt(camp$kept, 1)
  expect_match(camp$methods, "7 participants ran the other way")
  expect_lt(study(2)$kept, 1)
  expect_identical(
    camp$doubts$participants[camp$doubts$kind == "reversed_camp"],
    list(as.character(1:7))
  )
})

test_that("an interval includes the doubt about the raters' level", {
  withr::local_seed(1)
  data <- crossed(50, 8)
  data$rating <- normal_by(data$participant, 2) + normal_by(data$stimulus) +
    stats::rnorm(400, sd = 0.1)
  norms <- stimulus_norms(
    plain_mixed(data, h = 0, family = "gaussian", range = c(-1e4, 1e4))
  )
  test <- stats::t.test(data$rating[data$stimulus == 1])
  expect_equal(
    c(norms$lower[[1]], norms$upper[[1]]), test$conf.int,
    tolerance = 0.03, ignore_attr = TRUE
  )
})

test_that("norms do not depend on labels, origin or unit", {
  data <- simulate_seeded(1, 30, 1, 12, sd_noise = 0.4)
  data <- data[data$trial <= 15, ]
  norms <- function(data) {
    stimulus_norms(i3_mixed(data, h = 0, family = "gaussian"))
  }
  other <- norms(transform(data,
    rating = 1990 - rating / 1e3, participant = -participant
  ))
  expect_equal((1990 - other$norm) * 1e3, norms(data)$norm, tolerance = 1e-4)
  expect_equal((1990 - other$lower) * 1e3, norms(data)$upper, tolerance = 1e-3)
})

test_that("raters' levels have the degrees of freedom of their eigenvalues", {
  data <- simulate_seeded(1, 20, 1, 24)
  lists <- transform(data, stimulus = 20 * (participant %% 4) + stimulus)
  for (data in list(lists, data[data$trial <= 8, ])) {
    panel <- rater_panel(plain_mixed(data, h = 0))
    means <- proportions(table(data$stimulus, data$participant), 1)
    values <- svd(scale(means, scale = FALSE))$d^2
    expect_equal(
      with(panel, {
        habit_df(person, stimulus, unshared_raters(person, stimulus))
      }),
      sum(values)^2 / sum(values^2), tolerance = 0.15
    )
  }
})

test_that("the arm toward the middle of the scale is Wilson's", {
  ours <- interval_on_scale(1.6, 6 * sqrt(0.1 * 0.9 / 40), 0.9, Inf, c(1, 7))
  theirs <- suppressWarnings(
    stats::prop.test(4, 40, conf.level = 0.9, correct = FALSE)
  )
  expect_equal(ours$upper, 1 + 6 * theirs$conf.int[[2]])
  at_end <- interval_on_scale(7, 0.05, 0.95, Inf, c(1, 7))
  expect_identical(at_end$upper, 7)
  expect_lt(at_end$lower, 6.85)
})

test_that("a fit from an earlier release keeps its norms, and says so", {
  fit <- readRDS(test_path("fixtures", "i3_mixed-2.rds"))$fit
  norms <- stimulus_norms(fit)
  expect_equal(norms$norm, fit$norm + mean(fit$offset))
  expect_equal(norms$se, fit$stimulus_se)
  expect_match(printed(norms), "release that saved")
})

test_that("real raters at a ceiling get norms near their mean", {
  skip_if_quick()
  data <- utils::read.csv(real_data("studies", "projection_tonhauser.csv.gz"))
  norms <- stimulus_norms(quietly(i3_mixed(data)))
  expect_true(all(norms$lower < norms$baseline & norms$baseline < norms$upper))
  expect_lt(max(abs(norms$norm - norms$baseline)), 0.06)
})
