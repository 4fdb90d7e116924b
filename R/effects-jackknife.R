#' Test some contrasts together by how one side's units scatter
#'
#' This is a jackknife over the units, and holds however they differ in slope or
#' noise. In a balanced study it is Student's or Hotelling's test of their own
#' slopes or, between groups, Welch's.
#'
#' @param fit An `i3_mixed` with slopes over people.
#' @param contrasts Matrix with a row for each.
#' @param group Vector over all people: groups that have no level in common.
#' @return List: the contrasts' `covariance`, the *F* `statistic`, `df1` and
#'   `df2`. It is `NULL` if there are too few people for so many contrasts.
#' @noRd
jackknife_test <- function(fit, contrasts, group) {
  side <- fit$conditions$people
  q <- nrow(contrasts)
  if (length(side$units) <= q) {
    return(NULL)
  }
  slope <- side$slope
  least <- least_curvature(side)
  # By person: what they add to each contrast's error, and its expected square.
  parts <- vapply(seq_along(side$units), function(u) {
    h <- matrix(side$curvature[slope, slope, u], sum(slope))
    by_slope <- contrasts %*% matrix(side$moves[, slope, u], ncol(contrasts))
    by_score <- by_slope %*% pseudo_power(h, -1, least)
    c(sum(by_score * by_slope) + 1e-100, by_score %*% side$score[slope, u])
  }, double(q + 1))
  groups <- lapply(split(seq_along(side$units), group[side$units]), \(u) {
    # How many equal people would be as sure of the scatter.
    n <- max(sum(parts[1, u])^2 / sum(parts[1, u]^2), 2)
    scatter <- tcrossprod(parts[-1, u, drop = FALSE])
    list(df = n - 1, covariance = scatter * (n - 1) / n)
  })
  fixed <- fixed_effects(fit)
  covariance <- Reduce(`+`, lapply(groups, `[[`, "covariance"))
  # Two or three people can agree by chance, far better than noise allows.
  root <- chol(contrasts %*% fixed$covariance %*% t(contrasts))
  relative <- crossprod(solve(root), covariance %*% solve(root))
  above <- pseudo_power(relative - diag(0.01, q), 1)
  covariance <- crossprod(root, (above + diag(0.01, q)) %*% root)
  wobble <- sum(vapply(groups, function(group) {
    share <- solve(covariance, group$covariance)
    (sum(share * t(share)) + sum(diag(share))^2) / group$df
  }, double(1)))
  df <- min(q * (q + 1) / wobble, sum(vapply(groups, `[[`, 1, "df")))
  estimate <- contrasts %*% fixed$estimate
  if (df - q > -0.5) {
    list(
      covariance = covariance, df1 = q, df2 = df - q + 1,
      statistic = sum(estimate * solve(covariance, estimate)) *
        (df - q + 1) / (df * q)
    )
  }
}
