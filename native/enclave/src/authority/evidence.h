#pragma once

#include "authority/seal.h"
#include "records/record_writer.h"

// What an enclave says about itself, and how the processor vouches for it. See docs/trust.md.
namespace cloister::authority {

// Where and when a report is wanted. `target` is the quoting enclave's target info, if there is one.
struct Occasion {
  uint64_t time;
  ByteView target;
};

// A claim or a request, and the platform's report on its hash. The host turns that into a quote.
struct Reported {
  Bytes statement;
  Bytes report;
};

ReportData report_data_of(ByteView statement);

// The fields with which a claim and a request both begin.
records::RecordWriter begin_statement(const Platform& platform, records::Kind kind, uint64_t time,
                                      ByteView administrator);

// A claim's fields, but for those of a handover.
records::RecordWriter begin_claim(const Platform& platform, const Authority& authority, ByteView sealed_authority,
                                  uint64_t time);

Reported report_on(const Platform& platform, Bytes statement, ByteView target);

// Says that this enclave holds the team's root, on which terms, and where else it has been.
Reported attest(Platform& platform, const SecretKey& pass_key, ByteView sealed_authority, const Occasion& occasion);

// On protected hardware, refuses unless the quote shows that a genuine enclave of this measurement,
// outside debug mode, made the statement (R1). Any other engine has nothing to protect.
void require_peer(const Platform& platform, ByteView statement, const Measurement& measurement, ByteView quote);

}  // namespace cloister::authority
