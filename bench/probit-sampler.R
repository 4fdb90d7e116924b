# How near is the yes/no fit to the exact answer, with people and stimuli
# crossed? Takes four minutes: Rscript bench/probit-sampler.R
source("bench/timing.R")
library(judgr)

data <- read_real("studies", "agreement_turk.csv")
data <- stats::na.omit(data)
code <- function(x) ifelse(x == min(x), -1, 1)
data[c("a", "b")] <- lapply(data[c("grammatical", "attractor")], code)
x <- stats::model.matrix(~ a * b, data)
x[, -1] <- scale(x[, -1], scale = FALSE)
units <- lapply(data[c("participant", "stimulus")], function(unit) {
  as.integer(factor(unit))
})

# REML by stochastic approximation, on the Gibbs sampler of
# Albert and Chib (1993). It shares nothing with judgr's engine.
sample_probit <- function(start, sweeps = 60000) {
  sets <- expand.grid(column = 1:4, side = 1:2)
  sd <- rep(start, 8)
  part <- matrix(0, nrow(x), 8)
  fixed <- double(4)
  root <- chol(solve(crossprod(x)))
  way <- 2 * data$rating - 1
  kept <- matrix(0, sweeps, 4)
  for (sweep in seq_len(sweeps)) {
    mean <- drop(x %*% fixed) + rowSums(part)
    below <- stats::runif(nrow(x)) * stats::pnorm(way * mean)
    left <- -way * stats::qnorm(below)
    for (k in 1:8) {
      unit <- units[[sets$side[[k]]]]
      z <- x[, sets$column[[k]]]
      left <- left + part[, k]
      sums <- rowsum(cbind(z^2, z * left), unit)
      precision <- sums[, 1] + 1 / sd[[k]]^2
      effect <- (sums[, 2] + stats::rnorm(nrow(sums)) * sqrt(precision)) /
        precision
      # The score of the variance, given all else, over its information.
      weight <- sums[, 1] / (1 + sums[, 1] * sd[[k]]^2)
      step <- sum((weight * sums[, 2] / sums[, 1])^2 - weight) / sum(weight^2)
      sd[[k]] <- sqrt(max(sd[[k]]^2 + step * 10 / (100 + sweep), 1e-8))
      part[, k] <- effect[unit] * z
      left <- left - part[, k]
    }
    fixed <- fixed +
      drop(crossprod(root, root %*% crossprod(x, left) + stats::rnorm(4)))
    kept[sweep, ] <- fixed
  }
  kept <- kept[-seq_len(sweeps / 4), ]
  c(colMeans(kept[, 2:4]) / apply(kept[, 2:4], 2, stats::sd), sd)
}

ours <- function(family) {
  fit <- suppressMessages(i3_mixed(
    data, conditions = ~ a * b, h = 0, allow_for = "none", family = family
  ))
  parts <- VarCorr(fit)
  noise <- parts$grp %in% c("participant:stimulus", "Residual")
  c(
    sign(fixef(fit)[-1]) * sqrt(condition_tests(fit)$statistic),
    parts$sdcor[!noise] / sqrt(sum(parts$vcov[noise]))
  )
}

set.seed(1, "L'Ecuyer-CMRG")
exact <- parallel::mclapply(c(low = 0.02, high = 0.5), sample_probit)
table <- rbind(
  gaussian = ours("gaussian"), ordinal = ours("ordinal"),
  "sampler, from small SDs" = exact$low, "sampler, from large" = exact$high
)
colnames(table) <- c(
  paste("z", colnames(x)[-1]),
  paste(rep(c("people", "stimuli"), each = 4), c("1", colnames(x)[-1]))
)
print(round(table, 3), width = 150)
