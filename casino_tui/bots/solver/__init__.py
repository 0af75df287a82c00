"""Solves a round of betting by counterfactual regret minimisation (CFR)."""
