navcore_dep = declare_dependency(include_directories: include_directories('include'), dependencies: m_dep)
