"""The combination of classifiers with the rules and constants of Camplani and Salgado."""
