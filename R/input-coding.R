# From a formula's columns to those of its model matrix, for any data.

#' Work out how a formula codes the rows that it can be applied to
#'
#' @param formula From `check_formula()`.
#' @param rows Logical vector: the rows of `data` that count.
#' @inheritParams check_formula
#' @return List: the bare `terms`, `xlevels`, `contrasts` and `origins` that
#'   code new data, and what its columns must be `like`; the coded columns'
#'   `centre` and `spread`, named; the matrix that takes an intercept and those
#'   to the `users`' own; the terms' `labels`; and all of `neutral_basis()`.
#' @noRd
new_coding <- function(formula, data, rows, arg, call) {
  known <- formula_values(formula, data, call = call)
  whole <- stats::complete.cases(known)
  if (!any(rows & whole)) {
    problem <- "No rating has a value in every column of {.arg {arg}}."
    abort_judgr("formula", problem, call = call)
  }
  frame_at <- function(origins) {
    values <- from_origins(known, origins)
    terms <- stats::terms(formula)
    attr(terms, "predvars") <- as.call(lapply(
      attr(terms, "variables"), with_constants, values, environment(formula)
    ))
    rlang::inject(stats::model.frame(
      terms, values[whole, , drop = FALSE], subset = !!rows[whole],
      drop.unused.levels = TRUE, na.action = stats::na.pass
    ))
  }
  frame <- with_formula_errors(arg, call, frame_at(NULL))
  check_frame(frame, arg, call)
  users <- stats::model.matrix(attr(frame, "terms"), frame)
  counted <- known[rows & whole, , drop = FALSE]
  origins <- find_origins(counted, frame, users, frame_at)
  frame <- frame_at(origins)
  terms <- attr(frame, "terms")
  x <- stats::model.matrix(terms, frame)
  check_rank(x, frame, arg, call)
  columns <- scale(x[, -1, drop = FALSE])
  coding <- list(
    terms = terms, xlevels = stats::.getXlevels(terms, frame),
    contrasts = attr(x, "contrasts"), labels = labels(terms), origins = origins,
    like = known[0, , drop = FALSE], centre = attr(columns, "scaled:center"),
    spread = attr(columns, "scaled:scale"),
    users = unname(qr.coef(qr(cbind(1, columns)), users))
  )
  c(coding, neutral_basis(frame, columns))
}

# An expression with what it takes from whole columns written into it, so that
# new data cannot change that: a mean, a scale, or an `inner` factor's levels.
with_constants <- function(expr, values, env, inner = FALSE) {
  own <- values[names(values) %in% all.vars(expr)]
  if (!is.call(expr) || length(own) == 0) {
    return(expr)
  }
  own <- own[stats::complete.cases(own), , drop = FALSE]
  value <- suppressWarnings(eval(expr, own, env))
  if (!is.atomic(value) || NROW(value) != nrow(own)) {
    return(if (is.atomic(value)) value else expr)
  }
  expr[-1] <- lapply(expr[-1], with_constants, values, env, TRUE)
  if (inner && rlang::is_call(expr, c("factor", "as.factor"))) {
    expr <- call("factor", expr, levels(value))
  }
  stats::makepredictcall(value, expr)
}

with_formula_errors <- function(arg, call, code) {
  rlang::try_fetch(code, error = function(cause) {
    problem <- "{.arg {arg}} cannot be applied to the data."
    abort_judgr("formula", problem, parent = cause, call = call)
  })
}

# A factor with more levels than this is almost surely a column of labels.
most_levels <- 50L

check_frame <- function(frame, arg, call) {
  for (name in names(frame)) {
    x <- frame[[name]]
    n <- vctrs::vec_unique_count(unclass(x))
    problem <- if (anyNA(x) || !is_category(x) && !all(is.finite(x))) {
      "is missing or infinite in some rows."
    } else if (n == 1) {
      "has only one value among the ratings that can be analysed."
    } else if (is_category(x) && n > most_levels) {
      "has {n} levels, and the limit is {most_levels}."
    }
    if (!is.null(problem)) {
      problem <- paste("In {.arg {arg}}, {.val {name}}", problem)
      abort_judgr("formula", problem, call = call)
    }
  }
}

check_rank <- function(x, frame, arg, call) {
  found <- qr(cbind(1, scale(x[, -1, drop = FALSE], scale = FALSE)))
  if (found$rank == ncol(x)) {
    return(invisible())
  }
  terms <- attr(frame, "terms")
  term <- attr(x, "assign")[found$pivot[[found$rank + 1]]]
  factors <- Filter(is_category, frame[attr(terms, "factors")[, term] > 0])
  cells <- if (length(factors) > 1) table(factors)
  if (any(cells == 0)) {
    empty <- which(cells == 0, arr.ind = TRUE)[1, ]
    empty <- paste(names(factors), "=", Map(`[`, dimnames(cells), empty))
    abort_judgr("empty_cell", c(
      "No rating has {empty}, so {.val {labels(terms)[[term]]}} in {.arg {arg}}
       cannot be estimated.",
      i = "Leave that interaction out, or join its factors into one with
           {.fn paste}."
    ), call = call)
  }
  abort_judgr("confounded", c(
    "In {.arg {arg}}, {.val {labels(terms)[[term]]}} is confounded with the
     terms before it: they determine it.",
    i = "Leave one of them out."
  ), call = call)
}

#' Apply a coding to some data
#'
#' @param coding List from `new_coding()`.
#' @param needed Logical vector: the rows whose values must be among the known
#'   levels. Others with a level of their own count as lacking a value.
#' @inheritParams check_formula
#' @return Matrix of standardised columns, without the intercept, and with `NA`
#'   in the rows that lack a value.
#' @noRd
apply_coding <- function(coding, data, arg, call, needed = TRUE) {
  terms <- coding$terms
  environment(terms) <- environment(terms) %||% globalenv()
  x <- matrix(NA_real_, nrow(data), length(coding$centre))
  with_formula_errors(arg, call, {
    known <- formula_values(terms, data, coding$like)
    rows <- stats::complete.cases(known)
    if (any(rows)) {
      known <- from_origins(known[rows, , drop = FALSE], coding$origins)
      frame <- stats::model.frame(terms, known, na.action = stats::na.pass)
      for (name in names(coding$xlevels)) {
        given <- frame[[name]]
        frame[[name]] <- factor(given, coding$xlevels[[name]])
        new <- unique(given[is.na(frame[[name]]) & (needed & rows)[rows]])
        if (length(new) > 0) {
          problem <- "The fit has no level {.val {new}} of {.val {name}}."
          abort_judgr("column", problem, call = NULL)
        }
      }
      full <- stats::model.matrix(terms, frame, coding$contrasts)
      x[rows, ] <- scale(full[, -1, drop = FALSE], coding$centre, coding$spread)
    }
  })
  x
}
