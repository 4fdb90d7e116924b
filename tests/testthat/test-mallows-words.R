truth_talk <- paste0(
  "\\b([Aa]ccura|[Tt]ruth|[Tt]rue\\b|[Uu]nderlying|[Ww]itness|[Mm]istake|",
  "(?<!standard )[Ee]rror|[Aa]bility|[Tt]rust|[Gg]uess|[Rr]econstruct)"
)

# All the text of a drawn plot: titles, ticks, strips, legends and caption.
drawn_text <- function(grob) {
  parts <- c(grob$grobs, grob$children)
  c(as.character(grob$label), unlist(lapply(parts, drawn_text)))
}

plot_text <- function(fit, ...) {
  withr::local_pdf(NULL)
  unname(drawn_text(ggplot2::ggplotGrob(autoplot(fit, ...))))
}

# What print(), summary(), report_text() and every plot say of a fit.
all_text <- function(fit) {
  types <- eval(formals(autoplot.mallows_fit)$type)
  if (is.null(fit$prior)) types <- setdiff(types, "prior")
  text <- c(
    capture.output(print(fit), summary(fit)), report_text(fit),
    unlist(lapply(types, function(type) plot_text(fit, type)))
  )
  gsub("\\s+", " ", paste(text, collapse = " "))
}

truth_words <- function(text) {
  unique(unlist(regmatches(text, gregexpr(truth_talk, text, perl = TRUE))))
}

test_that("preferences are never described as right or wrong", {
  skip_if_quick()
  withr::local_seed(1)
  data <- mallows_simulate(letters[1:5], 7, 2)
  tasks <- merge(data, data.frame(task = 1:7))
  fits <- list(
    quick_fit(data, prior = data, ability = "shared", shared_error = 0),
    quick_fit(tasks, task = task, shared_error = 0),
    quick_fit(tasks[tasks$task < 3, ], task = task, shared_error = 0)
  )
  for (text in lapply(fits, all_text)) {
    expect_identical(truth_words(text), character())
    expect_match(text, "7 participants.*preferences.*Agreement \\(theta")
  }
})

test_that("camps have no truth, whatever the shared error", {
  withr::local_seed(1)
  data <- long_orderings(rbind(1:5, 5:1)[rep(1:2, c(12, 8)), ])
  fit <- quick_fit(data, camps = 1:3, shared_error = 0.2)
  expect_identical(truth_words(all_text(fit)), character())
})

test_that("orderings with a shared error are described against the truth", {
  skip_if_quick()
  withr::local_seed(1)
  data <- mallows_simulate(letters[1:5], 7, 2)
  text <- all_text(quick_fit(data, prior = data))
  expect_match(text, paste(
    "7 witnesses", "whom to trust", "truth_lower", "underlying order",
    "True position", "Reconstructed", "Ability \\(theta", "Trust in prior",
    sep = ".*"
  ))
  expect_no_match(text, "preference")
})

test_that("asking to plot the truth of preferences gives their consensus", {
  withr::local_seed(1)
  fit <- quick_fit(mallows_simulate(4, 5, 2), shared_error = 0)
  expect_message(text <- plot_text(fit, about = "truth"), "only a consensus")
  expect_identical(text, plot_text(fit))
})

test_that("doubts about preferences are worded for preferences", {
  withr::local_seed(1)
  found <- function(places, ...) {
    doubts(suppressWarnings(
      quick_fit(long_orderings(places), ..., shared_error = 0)
    ))
  }
  usual <- long_orderings(rbind(1:8)[rep(1, 20), ])
  guesses <- mallows_simulate(12, 60, 0)
  all <- rbind(
    found(rbind(8:1)[rep(1, 9), ], prior = usual),
    found(rbind(c(8, 1:7))[rep(1, 4), ], prior = usual),
    found(rbind(1:5, 5:1)[rep(1:2, c(12, 8)), ]), found(1:5),
    found(rbind(1:3, c(1, 1, 1))),
    doubts(quick_fit(guesses, prior = guesses, shared_error = 0))
  )
  kinds <- c(
    "conflict", "item_conflict", "camps", "one_witness", "silent",
    "near_chance", "weak_prior"
  )
  expect_identical(setdiff(kinds, all$kind), character())
  expect_identical(truth_words(all$message), character())
})
