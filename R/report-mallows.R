#' @export
report_text.mallows_fit <- function(fit, # nolint: object_name_linter.
                                    format = NULL, ...) {
  check_mallows_fit(fit)
  check_no_dots(...)
  style <- report_style(format)
  results <- vapply(seq_along(fit$tasks), function(k) {
    report_task(fit$tasks[[k]], fit$task_labels[k], style)
  }, character(1))
  methods <- c(
    paragraph(report_orderings(fit), report_mallows_model(fit)),
    paragraph(report_hyperpriors(fit), report_sampling(fit, style$italic))
  )
  new_report(methods, results, "hemmer", style)
}

report_orderings <- function(fit) {
  groups <- unlist(lapply(fit$tasks, function(x) x[task_groups(x)]), FALSE)
  any_group <- function(test) any(vapply(groups, test, logical(1)))
  gaps <- any_group(function(x) any(diff(x$start) < x$n_items))
  ties <- any_group(function(x) {
    placed <- diff(x$start)
    any(x$level[x$start[-1][placed > 0]] < placed[placed > 0])
  })
  c(
    paste0(
      "We analysed orderings of ", count_items(fit), " by ",
      count_people(fit, "witnesses", "participant"),
      if (length(fit$tasks) > 1) {
        paste(" in each of", length(fit$tasks), "tasks, which were fitted separately")
      }, "."
    ),
    if (ties) "Pairs of items that a participant tied were treated as unordered.",
    if (gaps && fit$settings$unranked == "last") {
      "Items that a participant left out were taken to follow all that they placed."
    } else if (gaps) {
      "Items that a participant left out were treated as unobserved."
    }
  )
}

report_mallows_model <- function(fit) {
  c(
    sentence(
      "To estimate the underlying order, we used a Bayesian Mallows model
       (Hemmer et al., 2010) in {report_software()}. In it, the probability of an
       ordering falls exponentially with its Kendall distance (the number of
       swaps of neighbouring items) from the underlying order, at a rate \u03b8."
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
         way, and the underlying order had a Mallows prior centred on that
         group's order."
      )
    }
  )
}

report_hyperpriors <- function(fit) {
  settings <- fit$settings
  shared <- settings$ability == "shared"
  models <- lapply(fit$tasks, `[[`, "model")
  over_tasks <- function(value) {
    ends <- format_signif(range(vapply(models, value, numeric(1))))
    paste(unique(ends), collapse = " to ")
  }
  centre <- over_tasks(function(model) exp(model$mean[["centre"]]))
  log_normal <- function(median, spread) {
    paste0("a log-normal prior (median ", median, ", log-scale SD ", spread, ")")
  }
  mean_prior <- log_normal(centre, mean_spread)
  c(
    if (shared && models[[1]]$rate > 0) {
      paste0(
        "The shared \u03b8 had a gamma prior with a mean of ", centre,
        " and a rate of ", over_tasks(function(model) model$rate), "."
      )
    } else if (shared) {
      paste0("The shared \u03b8 had ", mean_prior, ".")
    } else {
      paste0(
        "The gamma distribution's mean ",
        if (is.null(settings$theta0)) paste("had", mean_prior) else paste("was fixed at", centre),
        if (is.null(settings$lambda)) {
          paste(", and its shape had", log_normal(exp(shape_prior[["centre"]]), shape_prior[["spread"]]))
        } else {
          paste(", and its rate was fixed at", format_signif(settings$lambda))
        }, "."
      )
    },
    if (!is.null(settings$theta_star)) {
      paste0(
        "The concentration of the prior on the order was fixed at ",
        format_signif(settings$theta_star), "."
      )
    } else if (!is.null(fit$prior)) {
      paste0(
        "The concentration of the prior on the order had ",
        log_normal("twice the prior group's mean \u03b8", link_prior[["spread"]]), "."
      )
    }
  )
}

report_sampling <- function(fit, italic) {
  facts <- glance(fit)
  thin <- max(vapply(fit$tasks, `[[`, integer(1), "thin"))
  c(
    paste0(
      "We ran ", count_of(fit$settings$chains, "Markov chain"),
      " from random orders and kept ", count_of(fit$settings$draws, "draw"),
      " from each after warm-up",
      if (thin > 1) paste0(", thinned by up to ", thin), "."
    ),
    paste0(
      "Among the variables that a screen found to mix worst, the largest ",
      italic("R"), "-hat was ", format_fixed(max(facts$rhat)),
      " and the smallest bulk effective sample size was ",
      format_count(round(min(facts$ess))), "."
    ),
    "We report the order with the least expected Kendall distance from the
     underlying one, and 95% credible intervals (CrI)." |> sentence()
  )
}

# "a, b, and c", from labels that are already set for the output.
report_list <- function(x) {
  if (length(x) > 2) x <- c(paste0(toString(x[-length(x)]), ","), x[[length(x)]])
  paste(x, collapse = " and ")
}

report_task <- function(task, label, style) {
  facts <- glance_task(task)
  table <- consensus_table(task)
  quoted <- function(x) paste0("\u201c", style$label(x), "\u201d")
  where <- if (!is.null(label)) paste(" for the task", quoted(label))
  most <- 20
  items <- quoted(utils::head(table$item, most))
  ties <- vapply(tied_runs(table), function(run) {
    if (length(run) > 5) {
      paste("the", length(run), "items from", quoted(run[[1]]), "to", quoted(run[[length(run)]]))
    } else {
      report_list(quoted(run))
    }
  }, character(1))
  paragraph(
    if (!facts$converged) {
      paste0(
        "The chains did not converge", where,
        ", so the following estimates should not be relied on."
      )
    },
    paste0(
      "The estimated order", where,
      if (nrow(table) > most) " began with " else " was ", report_list(items), "."
    ),
    paste0(
      "The posterior probability of the whole order was ",
      format_share(facts$p_order), ", and its expected distance from the ",
      "underlying order was ", format_fixed(facts$expected_swaps, 1),
      " swaps (chance: ", choose(facts$n_items, 2) / 2, ")."
    ),
    if (length(ties) > 5) {
      paste("The data did not settle the order within", length(ties), "sets of neighbouring items.")
    } else if (length(ties) > 0) {
      paste0("The data did not settle the order of ", paste(ties, collapse = ", or of "), ".")
    },
    report_agreement(task, facts),
    unname(report_mallows_caveats[unique(names(task_doubts(task, NULL)))]) |>
      stats::na.omit() |> vapply(sentence, character(1))
  )
}

report_agreement <- function(task, facts) {
  terms <- parameter_table(task)
  estimate <- function(term, lead) {
    row <- terms[terms$term == term, ]
    values <- unlist(row[c("estimate", "lower", "upper")])
    values <- format_fixed(values, min(max(2, 1 - floor(log10(values[1])), na.rm = TRUE), 12))
    if (nrow(row) == 1) {
      sprintf("%s was %s, 95%% CrI [%s, %s].", lead, values[1], values[2], values[3])
    }
  }
  c(
    paste0(
      "Of the pairs of items that were ordered by the ",
      if (facts$n_participants == 1) "participant" else "participants", ", ",
      format_percent(100 * facts$agreement), " agreed with this order."
    ),
    estimate("theta", "The shared \u03b8"),
    estimate("theta0", "The mean \u03b8"),
    estimate("prior_theta", "The prior group's shared \u03b8"),
    estimate("prior_theta0", "The prior group's mean \u03b8"),
    estimate("theta_star", "The concentration of the prior on the order")
  )
}

# The doubts of `task_doubts()`, as a paper would state them.
report_mallows_caveats <- c(
  unplaced = "Some items were placed by nobody in a group.",
  disconnected = "A group never compared some sets of items with each other, so
    its answers carried no information on the order between those sets.",
  silent = "Participants who put no item before another did not affect the
    estimates.",
  conflict = "The participants' orderings clearly conflicted with those of the
    prior group.",
  one_witness = "With one participant and no prior group, the order is that
    participant's own, and its uncertainty reflects only the prior on \u03b8.",
  near_chance = "The participants agreed little more than expected by chance.",
  weak_prior = "The prior group agreed little more than expected by chance."
)
