title: Idempotency
summary: How to retry a payment without charging the customer twice.
languages: [en]
sections:
  - {title: Safe retries, lessons: [lost-reply]}
