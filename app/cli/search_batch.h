#pragma once

#include "app/cli/search_session.h"

namespace akin::cli {

// Answers each line of stdin with one of JSON. What a request leaves out is taken from `defaults`.
void AnswerBatch(SearchSession& session, const SearchRequest& defaults, const Job& job);

}  // namespace akin::cli
