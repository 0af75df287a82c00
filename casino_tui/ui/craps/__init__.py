"""The craps screens: the classic table, the casino felt and the simulator."""
