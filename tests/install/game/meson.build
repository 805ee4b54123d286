project('game', 'cpp', default_options: ['cpp_std=c++11', 'warning_level=3', 'werror=true'])

navcore = dependency('navcore', fallback: 'navsmith', default_options: ['editor=false'])
executable('game', 'game.cpp', dependencies: navcore, install: true)
