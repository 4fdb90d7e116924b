#' Rebuild a true order from unreliable witnesses
#'
#' A few people each recall the order of the same items. The Bayesian Mallows
#' model of Hemmer, Steyvers and Miller (2010) finds the order that they most
#' probably saw, how sure each place is, and whom to trust, without being told
#' the truth. A second group, who saw nothing and only guessed at the natural
#' order, can serve as a prior. One witness is enough.
#'
#' A person whose ordering is `d` swaps of neighbours from the consensus gives
#' it with a probability proportional to `exp(-theta * d)`. So `theta` is their
#' ability: 0 is guessing, and each further swap is `exp(theta)` times less
#' likely. The thetas have a Gamma distribution with the mean `theta0` and the
#' rate `lambda`. With a prior group, its orderings scatter in the same way
#' around a natural order, and the consensus scatters around that one with
#' `theta_star`. Everything is sampled jointly.
#'
#' @section The consensus and the truth:
#' The model takes people's errors to be independent, so it tells how sure their
#' *consensus* is. Real people share their mistakes, and a larger crowd does not
#' remove those. For the *truth*, each item also gets a bias, which is the part
#' `shared_error` of the error's variance. That widens the intervals of items
#' that are close together, and leaves the order as it is.
#' `vignette("orderings")` says what memory, perception and knowledge have
#' needed, and [shared_error()] learns it from tasks whose truth you know.
#' Preferences have no truth, so use 0 for them; the output then speaks only of
#' agreement.
#'
#' If there are 15 or more people and they clearly depart from the model, its
#' posterior would be too sure of their consensus. Its probabilities and
#' intervals are then averaged over bootstrap samples of the people, and the
#' print says so.
#'
#' An item that the witnesses clearly put elsewhere than the prior group does
#' gets a warning, and a 95% interval for the truth that reaches both places.
#' To that end, its true position is given at least an even chance of being the
#' witnesses' and one in ten of being the prior's: a convention, not an
#' estimate.
#'
#' @section Orderings that were left as shown:
#' People who match an order exactly count as its best judges, so a few who hand
#' back the list untouched can decide it. A fit warns if four or more, but under
#' a third, gave an estimated order, few came within one swap of it, and the
#' others' mean positions reverse over a quarter of its pairs. They may also be
#' experts, so they are kept.
#'
#' @section Camps:
#' With `camps` above 1, each person belongs to one of several orders: see
#' [camps()]. A fit warns if it has clearly too few.
#'
#' @section Free recall:
#' Name what was studied in `items`, and use `unranked = "unknown"`. Anything
#' else that someone recalled is an intrusion, and is set aside and counted. An
#' item that nobody recalled is listed. `repeats` says which mention counts.
#'
#' @section Ties and incomplete orderings:
#' Only the order of a person's positions matters, and equal positions are ties:
#' 1, 2, 2, 4 means the same as 1, 2, 2, 3 and 1, 2.5, 2.5, 4. An item is left
#' out by having no row, or a missing position. Then `unranked` must say what
#' that means. Only the pairs that a person ordered count toward their distance,
#' and nothing is imputed.
#'
#' @section Defaults:
#' What is left at `NULL` is inferred, for each group and task apart.
#' * `theta0` is log-normal with an SD of 1. Its median is the theta at which a
#'   quarter of all pairs are the wrong way round, halfway between perfect and
#'   chance, so it means the same for any number of items: 0.43 for 10, and
#'   0.028 for 200. It is kept between a hundredth of that and 10, above which
#'   errors are too rare to tell values apart.
#' * The Gamma's shape, `theta0 * lambda`, is log-normal with a median of 3 and
#'   an SD of 1, between 0.25 and 50. The data so decide how much people differ.
#' * `theta_star` is log-normal with an SD of 0.5 around twice the prior group's
#'   mean theta: the prior is trusted as far as its group agrees.
#' * A shared theta has `theta0`'s prior. If you give `theta0` or `lambda`, it
#'   has the Gamma prior instead, with the medians above for what you leave out.
#'
#' @section Convergence:
#' Chains start from random orders or, with camps, from the best that a search
#' found. Every position and hyperparameter is screened, and the worst are
#' measured with [posterior::rhat()] and [posterior::ess_bulk()]. If R-hat is
#' above 1.05 or the effective sample size below 100, you get a warning.
#' `tidy(fit, "diagnostics")` measures them all. Tasks, or else chains, run in
#' parallel under a [future::plan()], with the same results.
#'
#' @param data A data frame with one row for each item that a person placed.
#'   [rankings_from_ranks()] and [rankings_from_orders()] make one from wide
#'   data.
#' @param item,position,participant,task Columns of `data`, as bare names or
#'   strings.
#'   * `item` and `participant` hold labels. Use `participant = NULL` if all the
#'     rows are one person's.
#'   * `position` holds numbers above 0. The lowest comes first.
#'   * `task` holds labels of separate sequences, each of which is fitted alone.
#' @param prior A data frame with the same columns, or `NULL`: the orderings of
#'   people who did not see the events.
#' @param ability String: `"individual"` gives each person a theta, and
#'   `"shared"` gives one to each group.
#' @param unranked String, needed if anyone left an item out: `"last"` if such
#'   items belong after all that the person placed, as in a top-3 list, or
#'   `"unknown"` if they could belong anywhere. It applies to both groups.
#' @param theta0,lambda Positive numbers, or `NULL` to infer them: the mean and
#'   the rate of the thetas' Gamma distribution, in both groups.
#' @param theta_star Number, at least 0, or `NULL` to infer it: how closely the
#'   consensus follows the prior group's.
#' @param chains,draws Whole numbers: how many chains, and how many draws to
#'   keep from each.
#' @param ... Not used. The arguments after it must be named in full.
#' @param count Column of `data`, as a bare name or a string, or `NULL`: how
#'   many people gave each participant's ordering, as in [read_preflib()]. If
#'   you do not pass it, only that function's column is used.
#' @param warmup Whole number of sweeps to discard at the start of each chain. A
#'   sweep moves every item once.
#' @param thin Whole number of sweeps for each draw that is kept. `NULL` starts
#'   at 1, and lets the chains go on to 4, 16 or 64 times the length if they
#'   have not mixed and the problem is small enough.
#' @param shared_error Number from 0 to 1, or the result of [shared_error()]:
#'   how much of their error the witnesses share.
#' @param camps Whole number of camps, or several to choose from, such as `1:4`.
#'   More than one needs individual abilities and no `prior`.
#' @param items The items that were studied: a vector of labels, or a data frame
#'   with the `item` and `task` columns. `NULL` takes every item in the data.
#' @param repeats String: if someone gave an item twice, keep the `"first"` or
#'   the `"last"`. With `NULL` that is an error.
#' @return A list of class `mallows_fit`. Read it with [consensus()],
#'   [abilities()], [precedence()], [`plot()`][autoplot.mallows_fit],
#'   [`tidy()`][tidy.mallows_fit] and [`as_draws()`][as_draws.mallows_fit], and
#'   write it up with [report_text()].
#' @references Hemmer, P., Steyvers, M., & Miller, B. (2010). The wisdom of
#'   crowds with informative priors. *Proceedings of the 32nd Annual Conference
#'   of the Cognitive Science Society*.
#' @seealso `vignette("orderings")`, and `vignette("models")` for the
#'   assumptions.
#' @examples
#' bus <- sim_events[sim_events$task == "bus", ]
#' set.seed(1)
#' fit <- mallows_fit(bus)
#' fit
#' consensus(fit)
#' abilities(fit)
#'
#' # One witness, helped by what other people expect
#' expected <- sim_events_prior[sim_events_prior$task == "bus", ]
#' mallows_fit(bus[bus$participant == 1, ], prior = expected)
#' @export
mallows_fit <- function(data, item = "item", position = "position",
                        participant = "participant", task = NULL, prior = NULL,
                        ability = c("individual", "shared"), unranked = NULL,
                        theta0 = NULL, lambda = NULL, theta_star = NULL,
                        chains = 4, draws = 1000, ..., count = NULL,
                        warmup = 200, thin = NULL, shared_error = 0.15,
                        camps = 1, items = NULL, repeats = NULL) {
  check_no_dots(...)
  call <- rlang::current_env()
  settings <- mallows_settings(
    ability, theta0, lambda, theta_star, chains, draws, warmup, thin,
    has_prior = !is.null(prior), shared_error, camps
  )
  selections <- rlang::enquos(
    item = item, position = position, participant = participant, task = task
  )
  if (!missing(count)) selections$count <- rlang::enquo(count)
  study <- read_rankings(
    data, prior, selections, unranked, check_recall(items, repeats)
  )
  settings$unranked <- unranked
  settings$repeats <- repeats
  check_mallows_size(study$tasks, settings)
  check_not_pairs(study$tasks)
  tasks <- lapply(study$tasks, function(task) {
    c(task, list(model = mallows_model(length(task$items), settings, call)))
  })
  study$tasks <- map_jobs(tasks, fit_task, settings)
  fit <- structure(
    c(
      list(format_version = fit_format_version, call = match.call()), study,
      list(settings = settings, seed = sample.int(.Machine$integer.max, 1))
    ),
    class = "mallows_fit"
  )
  signal_mallows_doubts(fit)
  fit
}

check_mallows_size <- function(tasks, settings, call = caller_env()) {
  columns <- 0
  for (task in tasks) {
    n <- as.double(length(task$items))
    answers <- c(length(task$witnesses$count), length(task$prior$count))
    columns <- columns + (n + 6) * sum(answers > 0) * max(settings$camps, 1)
    if (settings$ability == "individual") {
      check_individual_size(task, n, sum(answers), call)
    }
  }
  check_cells(
    columns * settings$chains * settings$draws,
    "Keep fewer `draws`; `thin` runs chains for longer without keeping more.",
    call
  )
}

# Memory grows as items times people, and time as the pairs that people placed.
check_individual_size <- function(task, n, answers, call) {
  placed <- c(diff(task$witnesses$start), diff(task$prior$start))
  pairs <- sum(choose(placed, 2))
  if (n * answers > 5e7 || pairs > 5e8) {
    abort_judgr("limit", c(
      "{format_count(answers)} orderings of {format_count(n)} items are too many
       to give each person an ability.",
      x = "The limits are 50 million for items times orderings, and 500 million
           for the pairs placed in all.",
      i = 'Use {.code ability = "shared"}, whose cost does not grow with the
           crowd, or merge equal orderings and pass their {.arg count}.'
    ), call = call)
  }
}
