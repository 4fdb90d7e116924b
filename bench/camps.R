# Are camps found where they are, and only there? Takes about ten minutes:
# JUDGR_REAL_DATA=<folder> Rscript bench/camps.R [pattern] [share]
source("bench/timing.R")
library(judgr)

fit_camps <- function(data, camps, ...) {
  mallows_fit(data, camps = camps, shared_error = 0, ...)
}
n_camps <- function(data) {
  nrow(camps(fit_camps(data, 1:5, chains = 1, draws = 20), "shares"))
}
noticed <- function(data) {
  "camps" %in% doubts(fit_camps(data, 1, chains = 1, draws = 50, thin = 1))$kind
}

# Orders of eight items that differ on at least 10 of their 28 pairs.
far_apart <- function(k) {
  orders <- list()
  while (length(orders) < k) {
    order <- sample(letters[1:8])
    if (all(vapply(orders, kendall_distance, 1, order) >= 10)) {
      orders <- c(orders, list(order))
    }
  }
  orders
}
for (k in 1:4) {
  average(paste("Simulated camps of 30 people:", k), 25, function() {
    data <- do.call(
      rbind, lapply(far_apart(k), mallows_simulate, 30, 1, lambda = 4)
    )
    data$participant <- rep(seq_len(30 * k), each = 8)
    c(right = n_camps(data) == k, noticed = noticed(data))
  })
}
average("Simulated: one crowd of 100, of very mixed ability", 50, function() {
  theta <- if (stats::runif(1) < 0.5) {
    stats::rgamma(100, 0.5, 0.7)
  } else {
    rep(c(0.05, 1.5), 50)
  }
  data <- mallows_simulate(8, 100, theta)
  c(split = n_camps(data) > 1, noticed = noticed(data))
})

average("Simulated: one crowd of 100, with items nearly tied", 50, function() {
  data <- expand.grid(item = 1:8, participant = 1:100)
  seen <- stats::rnorm(800, c(0, 3, 3.3, 3.6, 3.9, 4.2, 4.5, 8), 2)
  data$position <- stats::ave(seen, data$participant, FUN = rank)
  fit <- fit_camps(data, 1:4, chains = 1, draws = 20)
  split <- nrow(glance(fit)) > 1
  unsaid <- split && !"camps_unclear" %in% doubts(fit)$kind
  c(split = split, unsaid = unsaid, noticed = noticed(data))
})

# The mean log probability of some complete orderings, a row each, under draws
# of a mixture. Each of `thetas` has equal weight.
log_score <- function(ranks, draws) {
  n <- ncol(ranks)
  pairs <- utils::combn(n, 2)
  signs <- function(x) {
    sign(rbind(x)[, pairs[1, ], drop = FALSE] - rbind(x)[, pairs[2, ]])
  }
  chance <- Reduce(`+`, lapply(draws, function(camp) {
    distance <- (ncol(pairs) - signs(ranks) %*% t(signs(camp$position))) / 2
    theta <- pmax(camp$thetas, 1e-8)
    log_z <- colSums(log(
      expm1(-outer(1:n, theta)) / rep(expm1(-theta), each = n)
    ))
    camp$share *
      colMeans(exp(-outer(theta, 0:ncol(pairs)) - log_z))[distance + 1]
  }))
  mean(log(chance / sum(vapply(draws, `[[`, 1, "share"))))
}
our_draws <- function(fit, items, k) {
  draws <- posterior::as_draws_matrix(fit, abilities = FALSE)
  camp <- if (k > 1) paste("Camp", seq_len(k)) else list(NULL)
  get <- function(row, name, ...) {
    index <- if (length(c(...)) > 0) {
      do.call(paste, c(Filter(length, list(...)), sep = ","))
    }
    as.vector(draws[
      row, if (is.null(index)) name else sprintf("%s[%s]", name, index)
    ])
  }
  do.call(c, lapply(seq(1, nrow(draws), 40), function(row) {
    lapply(camp, function(camp) {
      rate <- get(row, "lambda", camp)
      list(
        position = get(row, "position", camp, items),
        share = if (k > 1) get(row, "share", camp) else 1,
        thetas = stats::qgamma(
          stats::ppoints(200), get(row, "theta0", camp) * rate, rate
        )
      )
    })
  }))
}
their_draws <- function(fit, n, k, iterations) {
  do.call(
    c,
    lapply(seq(iterations / 2 + 1, iterations, by = 40), function(row) {
      at <- function(table, camp) {
        table$value[table$iteration == row & as.integer(table$cluster) == camp]
      }
      lapply(seq_len(k), function(camp) {
        list(
          position = at(fit$rho, camp), share = at(fit$cluster_probs, camp),
          thetas = at(fit$alpha, camp) / n
        )
      })
    })
  )
}

read_preferences <- function(name) {
  data <- read_real("rankings", paste0(name, ".csv"))
  data[c("participant", "item", "position")]
}
for (name in c("cars", "sports", "goals_german", "sushi")) {
  data <- read_preferences(name)
  fit_of <- function(people) {
    fit_camps(data[data$participant %in% people, ], 1, unranked = "last")
  }
  average(paste("Pairs over 95% in half of", name), 20, function() {
    people <- sample(unique(data$participant))
    first <- seq_along(people) %% 2 == 0
    fits <- lapply(split(people, first), fit_of)
    rowMeans(vapply(1:2, function(k) {
      other <- as.character(consensus(fits[[3 - k]])$item)
      sure <- precedence(fits[[k]])[other, other] > 0.95
      c(sure = sum(sure), reversed = sum(sure[lower.tri(sure)]))
    }, double(2)))
  })

  # Members are compared with the first fit's in each process.
  seen <- new.env()
  average(paste("One to five camps, by seed:", name), 10, function() {
    fit <- fit_camps(data, 1:5, unranked = "last")
    if (is.null(seen$first)) seen$first <- camps(fit)$camp
    first <- seen$first
    same <- apply(table(camps(fit)$camp, first), 1, max)
    rhat <- max(tidy(fit, "diagnostics")$rhat)
    c(
      camps = nrow(glance(fit)),
      unclear = "camps_unclear" %in% doubts(fit)$kind,
      rhat = rhat, under_1.05 = rhat < 1.05,
      converged = all(glance(fit)$converged), same = sum(same) / length(first)
    )
  })
}

average("The whole order of cars: stated, and in resamples", 1, function() {
  data <- read_preferences("cars")
  fit <- function(data) fit_camps(data, 1, unranked = "last", draws = 250)
  whole <- consensus(fit_camps(data, 1, unranked = "last"))
  people <- split(data, data$participant)
  same <- replicate(100, {
    drawn <- Map(function(own, id) {
      transform(own, participant = id)
    }, sample(people, replace = TRUE), seq_along(people))
    identical(consensus(fit(vctrs::vec_rbind(!!!drawn)))$item, whole$item)
  })
  c(stated = whole$p_order[[1]], resampled = mean(same))
})

real <- c(sushi = 5, sports = 3, goals_german = 3)
for (name in names(real)) {
  k <- real[[name]]
  average(paste("Left-out fifth, mean log probability:", name), 1, function() {
    data <- read_preferences(name)
    ranks <- tapply(data$position, data[1:2], sum)
    out <- stats::runif(nrow(ranks)) < 0.2
    train <- data[data$participant %in% rownames(ranks)[!out], ]
    ours <- cpu_seconds(fit <- fit_camps(train, k), times = 1)
    # As many draws as ours, after as many again, in one chain.
    theirs <- cpu_seconds(times = 1, peer <- BayesMallows::compute_mallows(
      BayesMallows::setup_rank_data(ranks[!out, ]),
      BayesMallows::set_model_options("kendall", n_clusters = k),
      BayesMallows::set_compute_options(nmc = 8000, clus_thinning = 40)
    ))
    score <- function(draws) log_score(ranks[out, ], draws)
    c(
      one_camp = score(our_draws(fit_camps(train, 1), colnames(ranks), 1)),
      camps = score(our_draws(fit, colnames(ranks), k)),
      BayesMallows = score(their_draws(peer, ncol(ranks), k, 8000)),
      seconds = ours, times_faster = theirs / ours,
      converged = all(glance(fit)$converged)
    )
  })
}
