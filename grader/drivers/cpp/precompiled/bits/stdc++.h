// In a first try, common.hpp stands for all of the library, which takes longer even when precompiled.
