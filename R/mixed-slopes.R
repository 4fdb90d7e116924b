# Which slopes a design allows.

neutral_columns <- function(trials) {
  trials$covariates$conditions %*% trials$codings$conditions$basis
}

# Which neutral columns are of a covariate, and not of a few cells.
covariate_columns <- function(trials) {
  coding <- trials$codings$conditions
  z <- round(neutral_columns(trials)[!is.na(trials$rating), , drop = FALSE], 5)
  numbers <- grepl("^(num|nmat|other)", attr(coding$terms, "dataClasses"))
  used <- attr(coding$terms, "factors")[, coding$term, drop = FALSE] > 0
  unname(colSums(used & numbers) > 0 &
    apply(z, 2, vctrs::vec_unique_count) > 4 * colSums(used))
}

# The neutral columns of the rated trials, less their means in a side's units.
within_units <- function(trials, side) {
  rated <- !is.na(trials$rating)
  z <- neutral_columns(trials)[rated, , drop = FALSE]
  unit <- vctrs::vec_group_id(side_index(trials, side)[rated])
  within <- z - (rowsum(z, unit) / tabulate(unit))[unit, , drop = FALSE]
  within[, colMeans(within^2) < 1e-12] <- 0
  within
}

# What the conditions span between units, beyond what varies within them.
between_df <- function(trials, side) {
  within <- within_units(trials, side)
  ncol(within) - qr(within)$rank
}

# Do the conditions tell every stimulus from every other, as they do just one?
has_fixed_stimuli <- function(trials) {
  between_df(trials, "stimulus") >= length(rated_units(trials, "stimulus")) - 1
}

# The slopes of a term with more columns than this share one variance. With all
# their covariances estimated, its test would be too liberal.
most_correlated <- 2L

#' The slopes that a design allows
#'
#' @inheritParams with_terms
#' @return List with an element for each slope, named as its nodes are: its
#'   `side`; its `term`, and `column` of `neutral_columns()`; the parameter of
#'   its `variance`, or `NA` if it is spent; and, `with` each earlier slope of
#'   its term, the parameter of its regression on that one.
#' @noRd
find_slopes <- function(study) {
  term <- study$trials$codings$conditions$term
  slopes <- list()
  for (side in setdiff(random_sides(study$trials), study$held)) {
    varying <- varying_terms(study$trials, side)
    for (column in which(term %in% unlist(varying))) {
      name <- function(column) sprintf("conditions:%s:%d", side, column)
      own <- which(term == term[[column]])
      spent <- term[[column]] %in% varying$spent
      free <- length(own) <= most_correlated && !spent
      earlier <- own[free & own < column]
      slopes[[name(column)]] <- list(
        side = side, term = term[[column]], column = column,
        variance = if (spent) NA else name(if (free) column else own[[1]]),
        with = rlang::set_names(
          sprintf("%s:with:%d", name(column), earlier), name(earlier)
        )
      )
    }
  }
  slopes
}

slopes_of <- function(study, side) {
  Filter(function(slope) slope$side == side, study$slopes)
}

#' The terms that vary within the units of a side
#'
#' A term counts if, in at least two units, it varies in a way that the terms
#' before it do not. If it leaves no ratings over, its slopes cannot be told
#' from error, and have no variance. How they covary can still be seen.
#'
#' @param side String: one of `random_sides()`.
#' @inheritParams mixed_study
#' @return List of integer vectors: those `kept`, and those `spent`.
#' @noRd
varying_terms <- function(trials, side) {
  z <- cbind(1, neutral_columns(trials))
  term <- trials$codings$conditions$term
  rated <- which(!is.na(trials$rating))
  # Most units have the same conditions as some others.
  row <- vctrs::vec_group_id(z[rated, , drop = FALSE])
  units <- split(row, side_index(trials, side)[rated])
  units <- vctrs::vec_count(lapply(unname(units), function(x) {
    unique(sort.int(x, method = "quick"))
  }), "none")
  z <- z[rated[!duplicated(row)], , drop = FALSE]
  ranks <- function(terms) {
    vapply(units$key, function(rows) {
      # qr() would take a column of rounding errors for a real one.
      sum(svd(z[rows, c(TRUE, term %in% terms), drop = FALSE], 0, 0)$d > 1e-7)
    }, integer(1))
  }
  found <- list(kept = integer(), spent = integer())
  before <- ranks(integer())
  for (candidate in unique(term)) {
    after <- ranks(c(found$kept, candidate))
    if (sum(units$count[after > before]) < 2) next
    if (sum(units$count * after) < length(rated)) {
      found$kept <- c(found$kept, candidate)
      before <- after
    } else {
      found$spent <- c(found$spent, candidate)
    }
  }
  found
}

# The matrix that takes a side's slopes to their independent parts.
slope_regression <- function(model, study, side) {
  regression <- diag(ncol(study$trials$covariates$conditions))
  for (slope in slopes_of(study, side)) {
    regression[slope$column, slope$column - rev(seq_along(slope$with))] <-
      -model$parameters[slope$with]
  }
  regression
}
