#' @export
report_text.mallows_fit <- function(fit, # nolint: object_name_linter.
                                    format = NULL, ...) {
  fit <- check_mallows_fit(fit)
  check_no_dots(...)
  style <- report_style(format)
  results <- if (has_many_tasks(fit)) {
    report_many_tasks(fit, style)
  } else {
    unlist(lapply(seq_along(fit$tasks), report_task, fit, style))
  }
  methods <- c(
    paragraph(
      report_orderings(fit), report_set_aside(fit), report_mallows_model(fit),
      if (any(fit$settings$camps > 1)) report_camp_methods(fit),
      if (!has_camps(fit)) report_sharing(fit)
    ),
    paragraph(report_hyperpriors(fit), report_sampling(fit, style$italic))
  )
  new_report(methods, results, style)
}

report_sharing <- function(fit) {
  if (!has_truth(fit)) {
    return(sentence(
      "We treated the orderings as preferences, so posterior probabilities
       describe the participants' consensus."
    ))
  }
  sentence(
    "People share some of their errors, so the truth is less certain than their
     consensus. For statements about the true order, we spaced the items by
     Thurstone's (1927) model, and assumed that on average
     {format_percent(100 * fit$settings$shared_error, 0)} of the error variance
     was common to all participants."
  )
}

report_set_aside <- function(fit) {
  reasons <- tidy(fit, "set_aside")$reason
  c(
    if (any(reasons == "intrusion")) {
      paste0(
        "We set aside ", count_of(sum(reasons == "intrusion"), "intrusion"), "."
      )
    },
    if (any(reasons == "repeat")) {
      sentence("Where an item was repeated, its {fit$settings$repeats} mention
                was kept ({count_of(sum(reasons == 'repeat'), 'other')} set
                aside).")
    }
  )
}

report_orderings <- function(fit) {
  groups <- unlist(lapply(fit$tasks, function(x) x[task_groups(x)]), FALSE)
  any_group <- function(test) any(vapply(groups, test, logical(1)))
  gaps <- any_group(function(x) any(diff(x$start) < x$n_items))
  ties <- any_group(function(x) any(x$level < sequence(diff(x$start))))
  tasks <- length(fit$tasks)
  c(
    paste0(
      "We analysed orderings of ", count_items(fit), " by ",
      count_people(fit, "witnesses", "participant"),
      if (tasks > 1) paste(" in each of", tasks, "separately fitted tasks"), "."
    ),
    if (ties) "Items that a participant tied were treated as unordered.",
    if (gaps) {
      paste("Items that a participant left out were", switch(
        fit$settings$unranked,
        last = "taken to follow all that they placed.",
        unknown = "treated as unobserved."
      ))
    }
  )
}

report_mallows_model <- function(fit) {
  c(
    sentence(
      "To estimate the {mallows_words(fit)$order} order, we used a Bayesian
       Mallows model (Hemmer et al., 2010) in {report_software()}. In it, the
       probability of an ordering falls exponentially with its Kendall distance
       (the number of swaps of neighbouring items) from the
       {mallows_words(fit)$order} order, at a rate \u03b8. At a
       \u03b8 of 0, orderings are random."
    ),
    if (fit$settings$ability == "shared") {
      "All participants in a group shared one \u03b8."
    } else {
      "Each participant had their own \u03b8, drawn from a gamma distribution."
    },
    if (is.null(fit$prior)) {
      "All orders were equally probable a priori."
    } else {
      sentence(
        "Orderings by a separate prior group of
         {count_people(fit, 'prior', 'participant')} were modelled in the same
         way, and the {mallows_words(fit)$order} order had a Mallows prior
         centred on that group's order."
      )
    }
  )
}

#' One hyperparameter's prior, as the end of a clause
#' @param fixed Number, or `NULL` if it was inferred.
#' @param median String.
#' @param prior Named double vector from `mallows_model()`.
#' @noRd
report_prior <- function(fixed, median, prior) {
  if (!is.null(fixed)) {
    return(paste("was fixed at", format_signif(fixed)))
  }
  sentence(
    "had a {if (is.finite(prior[['upper']])) 'truncated ' else ''}log-normal
     prior (median {median}, log-scale SD {prior[['spread']]})"
  )
}

report_hyperpriors <- function(fit) {
  settings <- fit$settings
  model <- fit$tasks[[1]]$model
  over_tasks <- function(value) {
    values <- vapply(fit$tasks, function(task) value(task$model), numeric(1))
    paste(unique(format_signif(range(values))), collapse = " to ")
  }
  centre <- over_tasks(function(model) exp(model$mean[["centre"]]))
  mean <- report_prior(settings$theta0, centre, model$mean)
  c(
    if (model$shared && model$rate > 0) {
      paste0(
        "The shared \u03b8 had a gamma prior with a mean of ", centre,
        " and a rate of ", over_tasks(function(model) model$rate), "."
      )
    } else if (model$shared) {
      paste0("The shared \u03b8 ", mean, ".")
    } else {
      shape <- format_signif(exp(model$shape[["centre"]]))
      paste0(
        "The gamma distribution's mean ", mean, ", and its ",
        if (is.null(settings$lambda)) "shape " else "rate ",
        report_prior(settings$lambda, shape, model$shape), "."
      )
    },
    if (!is.null(fit$prior)) {
      times <- format_signif(exp(model$link[["centre"]]))
      median <- paste(times, "times the prior group's mean \u03b8")
      paste0(
        "The concentration of the prior on the order ",
        report_prior(settings$theta_star, median, model$link), "."
      )
    }
  )
}

report_sampling <- function(fit, italic) {
  facts <- glance(fit)
  thin <- unique(range(vapply(fit$tasks, `[[`, integer(1), "thin")))
  rhat <- max(facts$rhat)
  rhat <- if (is.finite(rhat)) format_fixed(rhat) else "undefined"
  c(
    paste0(
      "We ran ", count_of(fit$settings$chains, "Markov chain"),
      if (has_camps(fit)) {
        " from the best results of separate searches"
      } else {
        " from random orders"
      },
      " and kept ", count_of(fit$settings$draws, "draw"),
      " per chain after warm-up",
      if (max(thin) > 1) paste(", thinned by", paste(thin, collapse = " to ")),
      "."
    ),
    sentence(
      "Among the variables that a screen found to mix worst, the largest
       {italic('R')}-hat was {rhat} and the smallest bulk effective sample size
       was {format_count(round(min(facts$ess)))}."
    ),
    report_resampling(fit),
    paste0(
      "We report the order with the least expected Kendall distance from ",
      mallows_words(fit)$that_order,
      if (!has_many_tasks(fit)) {
        sentence(", and the group's parameters as posterior medians with 95%
                  credible intervals (CrI)")
      },
      "."
    )
  )
}

report_resampling <- function(fit) {
  tasks <- Filter(is_resampled, fit$tasks)
  if (length(tasks) > 0) {
    sentence(
      "The orderings departed from the model{if (n_tasks(fit) > 1) paste(' in',
       count_of(length(tasks), 'task')) else ''}, so probabilities and intervals
       for the consensus were averaged over the posteriors of bootstrap samples
       of participants."
    )
  }
}
