families <- list(
  gaussian = new_family("gaussian"),
  ordinal = new_family(
    "ordinal", c(1, 2, 4, 5), c(-1, 0.2, 0.5), mass = c(1, 1)
  ),
  monotone = new_family(
    "monotone", c(1, 2, 4, 5), c(-1.5, -0.4, 0, 0.3, 1.2), mass = c(1, 1)
  )
)
ratings <- list(
  gaussian = c(-1, 3), ordinal = c(1, 2, 4, 5),
  monotone = c(1, 1.3, 2, 3.7, 4.9, 5)
)

observe <- function(family, rating, mean = 0.3, variance = 0.7) {
  n <- length(rating)
  .Call(C_family_observe, family, rating, rep(mean, n), rep(variance, n))
}

for (name in names(families)) {
  family <- families[[name]]

  test_that(paste("the", name, "family's derivatives are numerical ones"), {
    for (rating in ratings[[name]]) {
      # By the mean, and then by each cut.
      log_p <- function(x) {
        family$cuts <- x[-1]
        observe(family, rating, x[[1]])$log_p
      }
      x <- c(0.3, family$cuts)
      steps <- asplit(diag(1e-4, length(x)), 1)
      slopes <- function(x) {
        sapply(steps, function(s) (log_p(x + s) - log_p(x - s)) / 2e-4)
      }
      second <- sapply(
        steps, function(s) (slopes(x + s) - slopes(x - s)) / 2e-4
      )
      found <- observe(family, rating)
      expect_equal(c(found$slope, found$by_cut), slopes(x), tolerance = 1e-6)
      expect_equal(
        c(
          found$curvature * tcrossprod(c(-1, found$shift)) +
            tcrossprod(c(0, found$stretch))
        ),
        -c(second),
        tolerance = 1e-5
      )
    }
  })

  test_that(paste("the", name, "family expects the mean of its ratings"), {
    latent <- stats::qnorm(stats::ppoints(1e5), 0.4, 0.8)
    expect_equal(
      expected_rating(family, 0.4, 0.64),
      mean(expected_rating(family, latent, 0)),
      tolerance = 1e-3
    )
  })
}

test_that("probabilities and densities add up to one", {
  expect_equal(sum(exp(observe(families$ordinal, c(1, 2, 4, 5))$log_p)), 1)
  chance <- function(rating) exp(observe(families$monotone, rating)$log_p)
  expect_equal(
    sum(chance(c(1, 5))) + stats::integrate(chance, 1, 5)$value, 1,
    tolerance = 1e-4
  )
})

test_that("a monotone rating is the inverse of its latent value", {
  rating <- seq(1.1, 4.9, 0.2)
  latent <- monotone_family$bounds(families$monotone, rating)[, 1]
  expect_equal(expected_rating(families$monotone, latent, 0), rating)
})

test_that("a rating far in a tail is unlikely, and still finite", {
  for (mean in c(-200, 200)) {
    found <- observe(families$ordinal, c(1, 2, 5), mean)
    expect_true(all(is.finite(unlist(found))))
    expect_lt(found$log_p[[2]], -1e4)
  }
})
