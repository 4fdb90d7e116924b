#' Check a one-sided formula over the columns of `data`
#'
#' @param formula The user's argument.
#' @param data Tibble.
#' @param arg String: the argument's name.
#' @param call Environment of the function that the user called.
#' @param known Character vector: the columns that are random factors already.
#' @return `NULL`, or the formula, with any single values that it names from
#'   outside the data, such as a degree, written into it.
#' @noRd
check_formula <- function(formula, data, arg, call, known = character()) {
  if (is.null(formula)) {
    return(NULL)
  }
  if (rlang::is_formula(formula) && any(c("|", "||") %in% all.names(formula))) {
    problem <- "{.arg {arg}} takes no random effects."
    abort_lme4(problem, formula, known, arg, call)
  }
  if (!rlang::is_formula(formula, scoped = TRUE, lhs = FALSE)) {
    abort_argument(formula, "a one-sided formula, such as ~ group", arg, call)
  }
  for (name in setdiff(all.vars(formula), names(data))) {
    value <- get0(name, environment(formula))
    if (!is.atomic(value) || length(value) != 1) {
      abort_judgr("column", c(
        "{.arg {arg}} names {.val {name}}, which is not a column of the data.",
        i = "The columns are {.val {names(data)}}."
      ), call = call)
    }
    formula[[2]] <- do.call(
      substitute, list(formula[[2]], rlang::set_names(list(value), name))
    )
  }
  check_terms(stats::terms(formula), arg, call)
  formula
}

#' Refuse a model's formula where the data or a column belongs
#' @param data The user's argument.
#' @param selections List of quosures, named by role.
#' @inheritParams check_formula
#' @noRd
check_no_formula <- function(data, selections, call) {
  written <- lapply(selections, rlang::quo_get_expr)
  found <- Filter(rlang::is_formula, list(data, written$rating))
  if (length(found) > 0) {
    abort_lme4(
      "The data come first, and the model is not given as one formula.",
      stats::as.formula(found[[1]]),
      as.character(written[c("participant", "stimulus")]), "conditions", call
    )
  }
}

abort_lme4 <- function(problem, formula, known, arg, call) {
  abort_judgr("formula", c(
    problem,
    i = "Use {.code {same_call(formula, known, arg)}}.",
    i = "Participants, stimuli and any {.arg groups} get an intercept, and every
         slope that the design allows."
  ), call = call)
}

# The call that says what a formula of lme4's says.
same_call <- function(formula, known, arg) {
  terms <- labels(stats::terms(formula, allowDotAsName = TRUE))
  random <- grepl("|", terms, fixed = TRUE)
  groups <- lapply(sub(".*[|]", "", terms[random]), function(text) {
    tryCatch(all.vars(str2lang(text)), error = function(cause) NULL)
  })
  groups <- lapply(setdiff(unlist(groups), known), as.name)
  arguments <- c(
    "data",
    if (!deparse1(rlang::f_lhs(formula)) %in% c("NULL", "rating")) {
      paste("rating =", deparse1(formula[[2]]))
    },
    if (!all(random)) {
      paste(arg, "= ~", paste(terms[!random], collapse = " + "))
    },
    if (length(groups) > 0) {
      paste("groups =", deparse1(
        if (length(groups) == 1) groups[[1]] else as.call(c(quote(c), groups)),
        backtick = TRUE
      ))
    }
  )
  paste0("i3_mixed(", toString(arguments), ")")
}

check_terms <- function(terms, arg, call) {
  if (length(labels(terms)) == 0 || attr(terms, "intercept") == 0 ||
    !is.null(attr(terms, "offset"))) {
    abort_judgr("formula", paste(
      "{.arg {arg}} must have at least one term, keep its intercept,",
      "and have no offset."
    ), call = call)
  }
}

# A formula carries its environment, which must not be saved with a fit.
bare_formula <- function(formula) {
  attributes(formula) <- NULL
  formula
}

#' Work out how a formula codes the rows that it can be applied to
#'
#' @param formula From `check_formula()`.
#' @param rows Logical vector: the rows of `data` that count.
#' @inheritParams check_formula
#' @return List: the bare `terms`, `xlevels`, `contrasts` and `origins` that
#'   code new data, and the `clocks` of any times; the columns' `centre` and
#'   `spread`, named; the matrix that takes an intercept and those columns to
#'   the `users`' own; the terms' `labels`; and the parts of `neutral_basis()`.
#' @noRd
new_coding <- function(formula, data, rows, arg, call) {
  known <- formula_values(formula, data)
  rows <- rows & stats::complete.cases(known)
  if (!any(rows)) {
    abort_judgr(
      "formula", "No rating has a value in every column of {.arg {arg}}.",
      call = call
    )
  }
  known <- known[rows, , drop = FALSE]
  frame_at <- function(origins) {
    stats::model.frame(formula, from_origins(known, origins),
      drop.unused.levels = TRUE, na.action = stats::na.pass
    )
  }
  frame <- with_formula_errors(arg, call, frame_at(NULL))
  check_frame(frame, arg, call)
  users <- stats::model.matrix(attr(frame, "terms"), frame)
  origins <- find_origins(known, frame, users, frame_at)
  frame <- frame_at(origins)
  terms <- attr(frame, "terms")
  x <- stats::model.matrix(terms, frame)
  check_rank(x, frame, arg, call)
  columns <- scale(x[, -1, drop = FALSE])
  coding <- list(
    terms = terms, xlevels = stats::.getXlevels(terms, frame),
    contrasts = attr(x, "contrasts"), labels = labels(terms), origins = origins,
    clocks = unlist(lapply(known, clock_of)),
    centre = attr(columns, "scaled:center"),
    spread = attr(columns, "scaled:scale"),
    users = unname(qr.coef(qr(cbind(1, columns)), users))
  )
  c(coding, neutral_basis(frame, columns))
}

# The columns that a formula names, with SPSS's value labels as levels, and
# empty text as missing.
formula_values <- function(formula, data) {
  values <- lapply(data[all.vars(formula)], function(x) {
    x <- apply_value_labels(x)
    if (is.character(x) || is.factor(x)) x[trimws(x) %in% ""] <- NA
    x
  })
  vctrs::new_data_frame(values, n = nrow(data))
}

with_formula_errors <- function(arg, call, code) {
  rlang::try_fetch(code, error = function(cause) {
    abort_judgr(
      "formula", "{.arg {arg}} cannot be applied to the data.",
      parent = cause, call = call
    )
  })
}

is_category <- function(x) {
  is.factor(x) || is.character(x) || is.logical(x)
}

# A factor with more levels than this is almost surely a column of labels.
most_levels <- 50L

check_frame <- function(frame, arg, call) {
  for (name in names(frame)) {
    x <- frame[[name]]
    n <- vctrs::vec_unique_count(unclass(x))
    problem <- if (!is_category(x) && !all(is.finite(x))) {
      "is not a finite number in every row"
    } else if (n == 1) {
      "has only one value among the ratings that can be analysed"
    } else if (is_category(x) && n > most_levels) {
      "has {n} levels, and the limit is {most_levels}. If they are numbers,
       convert the column"
    }
    if (!is.null(problem)) {
      abort_judgr(
        "formula", paste0("In {.arg {arg}}, {.val {name}} ", problem, "."),
        call = call
      )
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

# What a date or a time counts in.
clock_of <- function(x) {
  if (inherits(x, c("Date", "POSIXt"))) class(x)[[1]] else attr(x, "units")
}

check_clocks <- function(known, clocks, call) {
  for (name in names(clocks)) {
    clock <- clock_of(known[[name]]) %||% clocks[[name]]
    if (!identical(clock, clocks[[name]])) {
      abort_judgr(
        "column", "Column {.val {name}} holds {clock}, but the fit's held
                   {clocks[[name]]}.",
        call = call
      )
    }
  }
}

#' Apply a coding to some data
#'
#' @param coding List from `new_coding()`.
#' @inheritParams check_formula
#' @return Matrix of standardised columns, without the intercept, and with `NA`
#'   in the rows that lack a value.
#' @noRd
apply_coding <- function(coding, data, arg, call) {
  terms <- coding$terms
  environment(terms) <- environment(terms) %||% globalenv()
  x <- matrix(NA_real_, nrow(data), length(coding$centre))
  with_formula_errors(arg, call, {
    known <- formula_values(terms, data)
    check_clocks(known, coding$clocks, call)
    known <- from_origins(known, coding$origins)
    rows <- stats::complete.cases(known)
    if (any(rows)) {
      known[] <- lapply(known, `attr<-`, "contrasts", NULL)
      frame <- stats::model.frame(
        terms, known[rows, , drop = FALSE],
        xlev = coding$xlevels, na.action = stats::na.pass
      )
      full <- stats::model.matrix(terms, frame, coding$contrasts)
      x[rows, ] <- scale(full[, -1, drop = FALSE], coding$centre, coding$spread)
    }
  })
  x
}
