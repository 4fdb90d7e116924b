# The exact posterior of the Mallows models by enumeration, sharing no code with
# the package. An answer is a vector of positions, with NA for what is left out.

long_orderings <- function(answers) {
  answers <- rbind(answers)
  data.frame(
    participant = c(row(answers)), item = letters[col(answers)],
    position = c(answers)
  )
}

# A fit that is only a means to a test, and need not have converged.
quick_fit <- function(data, ..., chains = 2, draws = 100, thin = 1) {
  withCallingHandlers(
    mallows_fit(data, ..., chains = chains, draws = draws, thin = thin),
    judgr_warning_convergence = function(cause) invokeRestart("muffleWarning"),
    judgr_warning_camps = function(cause) invokeRestart("muffleWarning")
  )
}

events <- function(tasks, data = sim_events) {
  data[data$task %in% tasks, ]
}

# The probability of an answer, by orders and thetas: the sum over all its
# completions, among the items that it covers.
slow_likelihood <- function(answer, orders, theta, last = FALSE) {
  if (last) answer[is.na(answer)] <- Inf
  covered <- !is.na(answer)
  all <- all_positions(sum(covered))
  fits <- apply(all, 1, slow_distance, answer[covered]) == 0
  mass <- function(distances) colSums(exp(-outer(distances, theta)))
  total <- mass(apply(all, 1, slow_distance, seq_len(ncol(all))))
  by_order <- apply(orders[, covered], 1, function(order) {
    mass(apply(all[fits, , drop = FALSE], 1, slow_distance, order)) / total
  })
  matrix(by_order, nrow(orders), byrow = TRUE)
}

# The default centre of the prior on theta0: a quarter of all pairs reversed.
slow_centre <- function(n) {
  d <- apply(all_positions(n), 1, slow_distance, seq_len(n))
  gap <- function(theta) weighted.mean(d, exp(-theta * d)) - choose(n, 2) / 4
  uniroot(gap, c(0.01, 5), tol = 1e-9)$root
}

# Midpoints and masses of a truncated log-normal distribution.
slow_grid <- function(median, sd, lower, upper, size) {
  edges <- seq(log(lower), log(upper), length.out = size + 1)
  list(
    value = exp(edges[-1] - diff(edges) / 2),
    mass = diff(pnorm(edges, log(median), sd))
  )
}

# A group's likelihood times the prior of its mean theta, by orders and means.
slow_group <- function(answers, orders, shared, last, theta0, lambda) {
  centre <- slow_centre(ncol(orders))
  edges <- c(0, exp(seq(-8, 4, by = 0.04)), Inf)
  theta <- pmin(sqrt(edges[-1] * edges[-length(edges)]), 60)
  gamma <- function(mean, shape) diff(pgamma(edges, shape, shape / mean))
  means <- if (is.null(theta0)) {
    slow_grid(centre, 1, centre / 100, 10, if (shared) 200 else 40)
  } else if (shared) {
    list(value = theta, mass = gamma(theta0, theta0 * lambda))
  } else {
    list(value = theta0, mass = 1)
  }
  if (shared) theta <- means$value
  each <- lapply(asplit(answers, 1), slow_likelihood, orders, theta, last)
  joint <- if (shared) {
    Reduce(`*`, each)
  } else {
    sapply(means$value, function(mean) {
      shapes <- slow_grid(3, 1, 0.25, 50, 12)
      if (!is.null(lambda)) shapes <- list(value = mean * lambda, mass = 1)
      prior <- sapply(shapes$value, gamma, mean = mean)
      Reduce(`*`, lapply(each, `%*%`, prior)) %*% shapes$mass
    })
  }
  list(mean = means$value, joint = sweep(joint, 2, means$mass, "*"))
}

# The posterior probability of each row of all_positions().
slow_posterior <- function(answers, prior = NULL, ability = "individual",
                           unranked = NULL, theta0 = NULL, lambda = NULL,
                           theta_star = NULL) {
  orders <- all_positions(ncol(answers))
  group <- function(x) {
    last <- identical(unranked, "last")
    slow_group(x, orders, ability == "shared", last, theta0, lambda)
  }
  own <- rowSums(group(answers)$joint)
  if (is.null(prior)) {
    return(list(witnesses = own / sum(own)))
  }
  other <- group(prior)
  apart <- apply(orders, 1, function(x) apply(orders, 1, slow_distance, x))
  stars <- if (is.null(theta_star)) exp(seq(-8, 6, by = 0.1)) else theta_star
  joint <- Reduce(`+`, lapply(stars, function(star) {
    weight <- if (is.null(theta_star)) {
      dnorm(log(star), log(2 * other$mean), 0.5)
    } else {
      rep(1, length(other$mean))
    }
    link <- exp(-star * apart)
    link / sum(link[1, ]) * outer(own, c(other$joint %*% weight))
  }))
  lapply(list(witnesses = rowSums(joint), prior = colSums(joint)), proportions)
}

slow_precedence <- function(probability, n) {
  orders <- all_positions(n)
  outer(1:n, 1:n, Vectorize(function(a, b) {
    sum(probability[orders[, a] < orders[, b]])
  }))
}

# The largest error in a precedence probability, over both groups.
enumeration_error <- function(answers, prior = NULL, ..., draws = 10000) {
  n <- ncol(answers)
  exact <- slow_posterior(answers, prior, ...)
  fit <- withCallingHandlers(
    mallows_fit(
      long_orderings(answers),
      prior = if (!is.null(prior)) long_orderings(prior), ..., draws = draws,
      shared_error = 0
    ),
    judgr_warning_camps = function(cause) invokeRestart("muffleWarning"),
    judgr_warning_conflict = function(cause) invokeRestart("muffleWarning"),
    judgr_warning_unplaced = function(cause) invokeRestart("muffleWarning")
  )
  max(vapply(names(exact), function(group) {
    found <- of_consensus(fit, group = group)[letters[1:n], letters[1:n]]
    max(abs(found - slow_precedence(exact[[group]], n)))
  }, numeric(1)))
}

mallows_cases <- function() {
  crowd <- rbind(
    1:5, c(2, 1, 3, 5, 4), c(1, 3, 2, 4, 5), c(4, 1, 5, 2, 3), c(3, 2, 1, 4, 5)
  )
  guesses <- rbind(c(2, 1, 3, 4, 5), c(3, 1, 2, 5, 4), c(2, 1, 4, 3, 5))
  camps <- rbind(1:5, 5:1, c(2, 1, 3, 4, 5))[rep(1:3, c(6, 7, 1)), ]
  mixed <- rbind(
    c(1, 2, 2, 4, 5), c(2, 1, NA, NA, NA), c(NA, 3, 1, NA, 2),
    c(1, 1, 1, 2, 2), c(1, NA, 3, 2, 2), c(2, 1, 3, 5, 4)
  )
  one <- rbind(c(3, 1, 5, 2, 4))
  list(
    crowd = list(crowd), camps = list(camps), one = list(one),
    two_opposed = list(rbind(1:5, c(5, 4, 3, 1, 2))),
    crowd_prior = list(crowd, guesses), one_prior = list(one, guesses),
    camps_prior = list(camps, guesses), prior_camps = list(one, camps),
    fixed = list(crowd, guesses, theta0 = 0.8, lambda = 2, theta_star = 0.7),
    tight_link = list(crowd, guesses, theta_star = 8),
    top = list(mixed, unranked = "last"),
    subsets = list(mixed, unranked = "unknown"),
    sparse = list(
      rbind(
        c(1, 2, NA, NA, NA), c(NA, 1, 2, NA, NA), c(NA, NA, 1, 2, NA),
        c(NA, 2, NA, NA, 1)
      ),
      unranked = "unknown"
    ),
    top_prior = list(crowd[4:5, ], mixed, unranked = "last"),
    subsets_prior = list(mixed[2:3, ], mixed, unranked = "unknown")
  )
}

# Crowds of `sizes` people around each of some orders, with their `group`.
camped <- function(orders, sizes, theta = 1.5) {
  data <- do.call(rbind, Map(mallows_simulate, orders, sizes, theta))
  data$participant <- rep(seq_len(sum(sizes)), each = length(orders[[1]]))
  data$group <- rep(LETTERS[seq_along(sizes)], sizes)[data$participant]
  data
}

# Groups who sort eight noisy values, of which six are close together.
spaced_crowds <- function(sizes, sd) {
  data <- expand.grid(item = letters[1:8], participant = seq_len(sum(sizes)))
  data$group <- rep(LETTERS[seq_along(sizes)], 8 * sizes)
  values <- c(0, 3, 3.3, 3.6, 3.9, 4.2, 4.5, 8)
  seen <- rnorm(nrow(data), values, rep(sd, 8 * sizes))
  data$position <- ave(seen, data$participant, FUN = rank)
  data
}

of_consensus <- function(...) precedence(..., about = "consensus")
