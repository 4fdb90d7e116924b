#' @exportS3Method emmeans::recover_data
recover_data.i3_mixed <- function(object, # nolint: object_name_linter.
                                  data = NULL, ...) {
  # emmeans takes a string for the reason why there are no data.
  refusal <- tryCatch({
    fit <- check_experiment(object, NULL)
    coding <- fit$trials$codings$conditions
    check_row_wise(coding, fit$data, NULL)
  }, judgr_error = conditionMessage)
  if (is.character(refusal)) {
    return(refusal)
  }
  terms <- coding$terms
  environment(terms) <- globalenv()
  analysed <- fit$trials$row[!is.na(fit$trials$rating)]
  own <- formula_values(terms, fit$data[sort(analysed), ], coding$like)
  emmeans::recover_data(
    call("i3_mixed", call("~", quote(rating), terms[[2]])), terms, NULL,
    data = data %||% own, params = setdiff(all.vars(terms), names(own)), ...
  )
}

#' @exportS3Method emmeans::emm_basis
emm_basis.i3_mixed <- function(object, # nolint: object_name_linter.
                               trms, xlev, grid, mode = "latent", ...) {
  fit <- check_experiment(object, NULL)
  mode <- check_choice(mode, c("latent", "rating"), call = NULL)
  coding <- fit$trials$codings$conditions
  # For `as.numeric(f)`, the grid holds the factor's numbers.
  for (name in names(Filter(is.numeric, grid))) {
    if (is.factor(coding$like[[name]])) coding$like[[name]] <- double()
  }
  x <- apply_coding(coding, grid, "conditions", NULL)
  fixed <- fixed_effects(fit)
  rows <- cbind(1, x %*% coding$basis)
  covariance <- fixed$covariance
  if (!is.null(list(...)[["vcov."]])) {
    covariance <- given_covariance(fit, list(...)[["vcov."]], fixed)
    frame <- neutral_frame(coding)
    fit$fixed$covariance <- frame %*% covariance %*% t(frame)
    fit$fixed$with_spread <- NULL
  }
  # emmeans strips the function's environment, so it gets ours as an argument.
  df <- function(k, dfargs) dfargs$df(drop(k %*% dfargs$by), dfargs$fixed)
  latent <- list(
    X = rows, bhat = unname(fixed$estimate), nbasis = matrix(NA),
    V = covariance, dffun = structure(df, mesg = "satterthwaite"),
    dfargs = list(df = satterthwaite_df, fixed = fixed, by = diag(ncol(rows))),
    misc = list()
  )
  if (is_linear(fit$family)) {
    return(latent)
  }
  means <- expected_means(fit, x)
  rating <- latent
  rating[c("X", "bhat", "V")] <- list(
    diag(nrow(x)), means$estimate,
    means$slopes %*% means$covariance %*% t(means$slopes)
  )
  rating$dfargs$by <- rows * means$slopes[, 1]
  if (mode == "rating") {
    return(rating)
  }
  latent$misc <- list(
    initMesg = "Results are latent; mode = \"rating\" gives expected ratings.",
    postGridHook = respond_with_ratings, rating = rating
  )
  latent
}

# emmeans' `vcov.`, for the neutral columns.
given_covariance <- function(fit, given, fixed) {
  given <- as.matrix(if (is.function(given)) given(fit) else given)
  if (!identical(dim(given), dim(fixed$covariance))) {
    abort_argument(given, "a matrix like that of `vcov(fit)`", "vcov.", NULL)
  }
  fixed$columns %*% given %*% t(fixed$columns)
}

# `type = "response"` asks for expected ratings too. They depend on each cell's
# spread, so no inverse link would give them.
respond_with_ratings <- function(object, ...) {
  rating <- object@misc$rating
  object@misc$rating <- NULL
  if (identical(object@misc$predict.type, "response")) {
    object@linfct <- rating$X
    object@bhat <- rating$bhat
    object@V <- rating$V
    object@dfargs <- rating$dfargs
    object@misc$initMesg <- NULL
  }
  object
}
