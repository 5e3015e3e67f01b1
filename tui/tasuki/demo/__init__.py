"""A throwaway workspace to try tasuki on."""
