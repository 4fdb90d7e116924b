# Do cell means and simple effects hold, on real studies and in hard designs?
# JUDGR_REAL_DATA=<folder> Rscript bench/means.R [pattern] [share]
source("bench/timing.R")
library(judgr)

studies <- read_real("studies", "studies.csv")
studies <- studies[studies$conditions != "", ]
half <- function(x) x %in% sample(unique(x), length(unique(x)) %/% 2)
# A study at random, cut to about `size` ratings.
some_study <- function(names, size) {
  name <- sample(names, 1)
  data <- read_real("studies", paste0(name, ".csv"))
  people <- sample(unique(data$participant))
  kept <- utils::head(people, max(size / nrow(data) * length(people), 24))
  structure(
    data[data$participant %in% kept, ],
    formula = stats::as.formula(studies$conditions[studies$study == name])
  )
}

average("Sham conditions, within and between people", 200, function() {
  data <- some_study(studies$study, 1500)
  data$within <- sample(c("a", "b"), nrow(data), TRUE)
  data$between <- half(data$participant)
  data$three <- sample(c("x", "y", "z"), nrow(data), TRUE)
  rows <- condition_contrasts(
    i3_mixed(data, conditions = ~ within * between + three, h = 0:1)
  )
  c(
    simple = mean(rows$p.value[rows$type == "simple"] < 0.05),
    pair = mean(rows$p.value[rows$term == "three"] < 0.05),
    any_adjusted = any(rows$p.adjusted < 0.05, na.rm = TRUE)
  )
})

# The two parts share neither people nor stimuli, so few stimuli will not do.
many <- setdiff(studies$study, c(
  "pain_botvinik", "soup_christensen", "joy_houlihan", "trolley_cushman",
  "syllogisms_klauer"
))
average("Means from other people and other stimuli", 100, function() {
  data <- some_study(many, 6000)
  first <- half(data$participant)
  own <- first == half(data$stimulus)
  means <- lapply(split(data[own, ], first[own]), function(part) {
    fit <- i3_mixed(part, conditions = attr(data, "formula"), h = 0:1)
    condition_means(fit)
  })
  both <- merge(means[[1]], means[[2]], by = all.vars(attr(data, "formula")))
  margin <- function(part) {
    (both[[paste0("conf.high", part)]] - both[[paste0("conf.low", part)]]) / 2
  }
  gap <- abs(both$estimate.x - both$estimate.y)
  c(
    agree = mean(gap < sqrt(margin(".x")^2 + margin(".y")^2)),
    holds_raw = mean(
      both$conf.low.x < both$baseline.x & both$baseline.x < both$conf.high.x
    )
  )
})

# No effect on average, but that of `a` varies over people and stimuli, and only
# where `b` is present. So the slopes of `a` and of `a:b` go together.
varying_study <- function(data) {
  slope <- normal(data$participant, 0.8) + normal(data$stimulus, 0.8)
  data$rating <- normal(data$participant, 0.7) + normal(data$stimulus, 0.5) +
    slope * (data$a - 0.5) * data$b + stats::rnorm(nrow(data))
  data
}
designs <- list(
  balanced = function(data) transform(data, a = k > 2, b = k %% 2 == 0),
  "a quarter in each rare level" = function(data) {
    transform(data, a = stats::runif(k) < 0.25, b = stats::runif(k) < 0.25)
  },
  "`b` in three stimuli" = function(data) {
    transform(data, a = k > 2, b = k %% 2 == 0 & stimulus <= 3)
  }
)
for (name in names(designs)) {
  average(paste("2 by 2, with slopes that covary:", name), 400, function() {
    grid <- expand.grid(k = 1:4, stimulus = 1:10, participant = 1:20)
    data <- varying_study(designs[[name]](grid))
    fit <- i3_mixed(data, conditions = ~ a * b, h = 0, family = "gaussian")
    rows <- condition_contrasts(fit)[-2, ]
    kinds <- c("main", "interaction", "calm", "varied")
    peer <- suppressWarnings(lmerTest::lmer(
      rating ~ a * b + (a * b || participant) + (a * b || stimulus),
      transform(data, a = a - 0.5, b = b - 0.5),
      control = lme4::lmerControl(calc.derivs = FALSE)
    ))
    c(
      stats::setNames(rows$p.value < 0.05, kinds),
      width = stats::setNames(rows$conf.high - rows$conf.low, kinds),
      lmer = stats::coef(summary(peer))[c("a", "a:b"), 5] < 0.05
    )
  })
}
